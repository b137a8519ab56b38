package dev.espalier.processor.internal.resolve;

import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import dev.espalier.compiler.internal.finding.Finding;
import dev.espalier.compiler.internal.finding.JavaMessages;
import dev.espalier.compiler.internal.finding.Rejection;
import dev.espalier.compiler.internal.model.Origin;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Notes what we took each piece of source for, and compares that with javac once it has typed the
 * same source. Notes hold names, since the compiler's elements do not outlive their round.
 */
public final class Audit {
  /** The notes on a piece of source, which may be read many times, with the place for a message. */
  private record Notes(Scope scope, Set<Expectation> expectations) {}

  private final Workspace workspace;

  /** By the top-level class, with inner expressions before outer ones. */
  private final Map<String, Map<Tree, Notes>> notes = new HashMap<>();

  private final Set<Finding> unconfirmed = new LinkedHashSet<>();

  Audit(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Takes over the notes of an earlier round, but for source that is read again. */
  public void inherit(Audit earlier) {
    earlier.notes.forEach((type, older) -> older.forEach(notesOn(type)::putIfAbsent));
    unconfirmed.addAll(earlier.unconfirmed);
  }

  /** Notes that a call, a method reference or a name stands for one of these members of a type. */
  public void expectMember(
      Scope scope, Tree at, TypeMirror receiver, List<? extends Element> members) {
    note(scope, at, Expectation.OfMember.of(workspace, receiver, members));
  }

  /** Notes the type of an expression. */
  public void expectType(Scope scope, Tree at, Typed value) {
    // Java gives some choices the type that their place asks for. Their branches are checked.
    boolean isOwn =
        at instanceof ConditionalExpressionTree
            ? value.isPrimitive() && !value.is(Typed.Trait.ESTIMATED)
            : value.isPrimitive() || !value.is(Typed.Trait.ESTIMATED);
    if (isOwn && !(at instanceof LiteralTree) && value.type().getKind() != TypeKind.NULL) {
      note(scope, at, Expectation.OfType.of(workspace, value.type(), false));
    }
  }

  /** Notes the type that a name stands for, or that an expression has to the letter. */
  public void expectNamedType(Scope scope, Tree at, TypeMirror type) {
    note(scope, at, Expectation.OfType.of(workspace, type, true));
  }

  private void note(Scope scope, Tree at, Expectation expectation) {
    List<TypeElement> around = scope.enclosing();
    notesOn(Mirrors.fullName(around.get(around.size() - 1)))
        .computeIfAbsent(at, key -> new Notes(scope, new LinkedHashSet<>()))
        .expectations()
        .add(expectation);
  }

  private Map<Tree, Notes> notesOn(String type) {
    return notes.computeIfAbsent(type, key -> new LinkedHashMap<>());
  }

  /** For a choice that only the audit can vouch for. A compiler that has none refuses it. */
  public void relyOn(Scope scope, Tree at, Element chosen) {
    Finding finding = JavaMessages.UNCONFIRMED.at(scope.origin(at), chosen.getSimpleName());
    if (!workspace.host().showsAttribution()) {
      throw new Rejection(finding);
    }
    unconfirmed.add(finding);
  }

  /** What is wrong if javac stops before it has typed anything, as with {@code -proc:only}. */
  public Set<Finding> unconfirmed() {
    return unconfirmed;
  }

  /** The differences in one class. Of those on one line, the first is the cause of the others. */
  public List<Finding> differences(Attribution javac) {
    Map<Integer, Finding> byLine = new LinkedHashMap<>();
    for (Map.Entry<Tree, Notes> noted : notesOn(Mirrors.fullName(javac.type())).entrySet()) {
      for (Expectation expected : noted.getValue().expectations()) {
        Optional<String> actual = expected.contradiction(workspace, javac, noted.getKey());
        if (actual.isPresent()) {
          Origin origin = noted.getValue().scope().origin(noted.getKey());
          byLine.putIfAbsent(
              origin.line(), JavaMessages.MISREAD.at(origin, expected, actual.get()));
        }
      }
    }
    return List.copyOf(byLine.values());
  }
}
