package dev.espalier.compiler.internal.emit;

import static dev.espalier.compiler.internal.ir.Statements.NOTHING;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.espalier.compiler.internal.ir.Constant;
import dev.espalier.compiler.internal.ir.Field;
import dev.espalier.compiler.internal.ir.Inherited;
import dev.espalier.compiler.internal.ir.Program;
import dev.espalier.compiler.internal.ir.Routine;
import dev.espalier.compiler.internal.ir.Stmt;
import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.Library;
import dev.espalier.compiler.internal.model.Store;
import dev.espalier.compiler.internal.model.Symbol;
import dev.espalier.compiler.internal.model.Target;
import dev.espalier.compiler.internal.model.TreeModel;
import dev.espalier.compiler.internal.model.Uses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the class of a tree. */
public final class Emitter {
  /**
   * The first is for Eclipse, which would call the others unnecessary, and means nothing to javac.
   * From "cast" on, they are warnings about the user's expressions, which they have already had at
   * the source.
   */
  private static final String SUPPRESSED =
      "all fallthrough auxiliaryclass static cast divzero lossy-conversions deprecation removal unchecked rawtypes";

  /** The variables that may be in scope whether the tree's code names them or not. */
  private static final String OWN_VARIABLES =
      "robot clock now nest dice busy haltRequested aborting original value thrown SUCCESS FAILURE RUNNING"
          + " STOPPED NO_CLOCK OUTLINE MAX_LEAF_CALLS_PER_TICK";

  /** Each name takes room in the class file, and nobody reads a tree that has more. */
  private static final int MAX_NAMED_VALUES = 500;

  /** A string constant holds 65,535 bytes, and a character takes up to three. */
  private static final int MAX_STRING_CHARS = 20_000;

  private final Target target;
  private final Qualifiers qualifiers;
  private final OverflowArrays pages;
  private final TypeSpec.Builder type;

  private Emitter(Target target, Qualifiers qualifiers) {
    qualifiers.forgetMoves();
    this.qualifiers = qualifiers;
    pages = new OverflowArrays(target.name(), qualifiers);
    this.target = target;
    AnnotationSpec.Builder suppress = AnnotationSpec.builder(SuppressWarnings.class);
    suppress.addMember("value", "{\"$L\"}", SUPPRESSED.replace(" ", "\", \""));
    type =
        TypeSpec.classBuilder(target.name())
            .addJavadoc(
                "A compiled behavior tree. A cursor names what runs in its part of the tree. A method returns\n{@code STOPPED} if a leaf has requested a halt.\n")
            .addAnnotation(suppress.build())
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addTypeVariables(target.typeVariables())
            .superclass(target.traced() ? Library.TRACED_TREE : Library.COMPILED_TREE);
  }

  /** The source of a tree. */
  public static String source(TreeModel tree, Program program, int maxLeafCalls) {
    return source(tree, program, maxLeafCalls, null);
  }

  /** The same for a copy, which shares the robot, clock, dice and keys of an original instance. */
  public static String source(
      TreeModel tree, Program program, int maxLeafCalls, @Nullable Target original) {
    Target target = tree.target();
    Set<Symbol> used = program.symbols();
    Set<String> variables = new HashSet<>(List.of(OWN_VARIABLES.split(" ", -1)));
    used.forEach(symbol -> variables.add(symbol.name()));
    target.stores().forEach(store -> variables.add(store.name()));
    Qualifiers qualifiers = new Qualifiers();
    Supplier<String> source =
        () -> new Emitter(target, qualifiers).tree(tree, program, used, maxLeafCalls, original);
    String first = source.get();
    return qualifiers.findObscured(first, target.name().packageName(), variables)
        ? source.get()
        : first;
  }

  /** Stands in for a tree with errors, so that its users do not report errors of their own. */
  public static String placeholder(Target target) {
    Emitter emitter = new Emitter(target, new Qualifiers());
    emitter.bound(0);
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    emitter.constructors(
        true, target.traced() ? constructor.addStatement("super(null)") : constructor);
    target.stores().stream().filter(store -> store.accessors() != null).forEach(emitter::store);
    String refusal = "throw new $T(\"This tree did not compile\")";
    emitter.type.addMethod(
        tickSignature().addStatement(refusal, IllegalStateException.class).build());
    emitter.routine(Routine.overriding(Inherited.haltAll(target), TypeName.VOID, NOTHING));
    return emitter.text();
  }

  private String tree(
      TreeModel tree,
      Program program,
      Set<Symbol> used,
      int maxLeafCalls,
      @Nullable Target original) {
    boolean timed = uses(used, Inherited.NOW);
    boolean random = uses(used, Inherited.DICE);
    boolean nests = uses(used, Inherited.NEST);
    boolean isCrowded = program.members() + program.fields().size() > OverflowArrays.MAX_MEMBERS;
    bound(maxLeafCalls);
    resources(Uses.of(tree.root()));
    constants(used.stream().filter(Constant.class::isInstance).map(Constant.class::cast).toList());
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    if (target.traced()) {
      outline(Outlines.of(tree));
      constructor.addStatement("super(OUTLINE)");
    }
    // What a copy shares is not private.
    keep(constructor, target.robot(), "robot", Modifier.FINAL);
    boolean hasClock = timed || nests || target.traced();
    if (hasClock) {
      keep(constructor, Library.NANO_CLOCK, "clock");
    }
    if (timed) {
      type.addField(TypeName.LONG, "now", Modifier.PRIVATE);
    }
    if (nests) {
      field(new Field("nest", Library.NEST, new Expr.New(Library.NEST, List.of())));
    }
    if (random) {
      Modifier[] modifiers = original == null ? new Modifier[] {Modifier.FINAL} : new Modifier[0];
      type.addField(Library.DICE, "dice", modifiers);
      constructor.addStatement("this.dice = new $T(seed)", Library.DICE);
    }
    if (original == null) {
      target.stores().forEach(this::store);
    } else {
      share(original, original.traced() || nests || uses(used, Inherited.NOW), random);
    }
    for (Field field : program.fields()) {
      if (used.contains(field) && !pages.takes(field, isCrowded)) {
        field(field);
      }
    }
    pages.takeLiterals(program);
    prepareLiterals(program);
    constructors(random, constructor);
    Routine root =
        program.routines().stream()
            .filter(routine -> routine.name().equals(program.root()))
            .findFirst()
            .orElseThrow();
    tick(root, timed, nests);
    program.routines().stream()
        .filter(routine -> !routine.name().equals(root.name()))
        .forEach(this::routine);
    if (hasClock) {
      follow();
    }
    return text();
  }

  private void constants(List<Constant> constants) {
    Map<String, List<Constant>> byVariable =
        constants.stream()
            .sorted(Comparator.comparingInt(Constant::value))
            .collect(Collectors.groupingBy(Constant::of, LinkedHashMap::new, Collectors.toList()));
    byVariable.forEach(
        (variable, values) -> {
          for (Constant constant : values) {
            String value = String.valueOf(constant.value());
            if (constants.size() > MAX_NAMED_VALUES && !constant.equals(Constant.IDLE)) {
              qualifiers.move(constant.name(), value);
              continue;
            }
            FieldSpec.Builder field =
                constant(TypeName.INT, constant.name(), Modifier.PRIVATE).initializer(value);
            type.addField(
                (constant.equals(values.get(0)) ? field.addJavadoc("For $L.\n", variable) : field)
                    .build());
          }
        });
  }

  /**
   * See {@code CompiledTree.prepare}. Those that only a throw needs can wait, and those in arrays
   * are made there.
   */
  private void prepareLiterals(Program program) {
    Set<Expr.Literal> literals = new LinkedHashSet<>();
    Consumer<Stmt> collect =
        code -> {
          Expr operand = code instanceof Stmt.Throw ? null : code.operand();
          if (operand != null) {
            operand
                .all(Expr.Literal.class)
                .filter(literal -> literal.value() instanceof String)
                .forEach(literals::add);
          }
        };
    program.routines().forEach(routine -> routine.body().walk(collect, expr -> {}));
    List<CodeBlock> texts =
        literals.stream()
            .filter(literal -> qualifiers.placeOf(literal, "").isEmpty())
            .map(ExprWriter::code)
            .toList();
    if (!texts.isEmpty()) {
      type.addStaticBlock(
          CodeBlock.of(
              "// So that no tick allocates them.\nprepare($L);\n", CodeBlock.join(texts, ",$W")));
    }
  }

  private static boolean uses(Set<Symbol> used, Expr inherited) {
    return used.contains(((Expr.Ref) inherited).symbol());
  }

  /** For the trees of later builds that nest this one. */
  private void resources(Uses uses) {
    if (uses.equals(Uses.UNDECLARED)) {
      return;
    }
    AnnotationSpec.Builder resources = AnnotationSpec.builder(Library.RESOURCES);
    uses.names().forEach(name -> resources.addMember("value", "$S", name));
    uses.receivers()
        .forEach(
            each -> resources.addMember(each.isRobot() ? "robot" : "receivers", "$S", each.type()));
    if (uses.others() != Uses.Others.NONE) {
      resources.addMember("others", "$S", uses.others());
    }
    type.addAnnotation(resources.build());
  }

  private void follow() {
    type.addMethod(
        MethodSpec.methodBuilder("follow")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PROTECTED)
            .addParameter(Library.NANO_CLOCK, "outer")
            .addStatement("clock = $T.choose(clock, outer)", Library.NEST)
            .build());
  }

  private void share(Target original, boolean hasClock, boolean random) {
    OverflowArrays arrays = new OverflowArrays(original.name(), qualifiers);
    for (Store store : original.stores()) {
      arrays.takes(store);
      qualifiers.move(store.name(), "original." + qualifiers.placeOf(store.name(), store.name()));
    }
    TypeName instance =
        original.typeVariables().isEmpty()
            ? original.name()
            : ParameterizedTypeName.get(
                original.name(), original.typeVariables().toArray(TypeName[]::new));
    type.addField(instance, "original", Modifier.PRIVATE)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addParameter(instance, "original")
                .addStatement("this(original.robot, $L)", hasClock ? "original.clock" : "NO_CLOCK")
                .addStatement("this.original = original")
                .addCode(random ? "dice = original.dice;\n" : "")
                .build());
  }

  private void store(Store store) {
    if (!pages.takes(store)) {
      StoreWriter.declare(store, type, qualifiers);
    }
    StoreWriter.addAccessors(store, type, qualifiers);
  }

  private String text() {
    pages.declare(type);
    JavaFile file =
        JavaFile.builder(target.name().packageName(), type.build())
            .addStaticImport(Library.STATUS, "FAILURE", "RUNNING", "SUCCESS")
            .addFileComment(
                "Generated by Espalier from $L. Do not edit.", JavaText.comment(target.source()))
            .build();
    return JavaText.ascii(file.toString());
  }

  private static FieldSpec.Builder constant(TypeName type, String name, Modifier access) {
    return FieldSpec.builder(type, name, access, Modifier.STATIC, Modifier.FINAL);
  }

  private void bound(int maxLeafCalls) {
    type.addField(
        constant(TypeName.INT, "MAX_LEAF_CALLS_PER_TICK", Modifier.PUBLIC)
            .addJavadoc("No tick calls more leaves than this.\n")
            .initializer("$L", maxLeafCalls)
            .build());
  }

  private void outline(String text) {
    List<CodeBlock> parts = new ArrayList<>();
    for (int start = 0; start < text.length(); start += MAX_STRING_CHARS) {
      parts.add(
          CodeBlock.of(
              "$S", text.substring(start, Math.min(text.length(), start + MAX_STRING_CHARS))));
    }
    type.addField(
        constant(Library.OUTLINE, "OUTLINE", Modifier.PRIVATE)
            .initializer("new $T($L)", Library.OUTLINE, CodeBlock.join(parts, ",\n"))
            .build());
  }

  private void keep(
      MethodSpec.Builder constructor, TypeName fieldType, String name, Modifier... modifiers) {
    type.addField(fieldType, name, modifiers);
    constructor.addStatement(
        "this.$L = $T.requireNonNull($L, $S)", name, Objects.class, name, name);
  }

  private void field(Field field) {
    FieldSpec.Builder spec = FieldSpec.builder(field.type(), field.name(), Modifier.PRIVATE);
    if (field.isFinal()) {
      spec.addModifiers(Modifier.FINAL);
    }
    if (field.initializer() != null) {
      spec.initializer(ExprWriter.code(field.initializer(), qualifiers));
    }
    type.addField(spec.build());
  }

  private void constructors(boolean random, MethodSpec.Builder main) {
    type.addMethod(
        constructor(MethodSpec.constructorBuilder(), false, false)
            .addStatement("this(robot, NO_CLOCK)")
            .build());
    if (random) {
      type.addMethod(
          constructor(MethodSpec.constructorBuilder(), true, false)
              .addStatement("this(robot, clock, $T.anySeed())", Library.DICE)
              .build());
      type.addMethod(
          constructor(MethodSpec.constructorBuilder(), false, true)
              .addStatement("this(robot, NO_CLOCK, seed)")
              .build());
    }
    type.addMethod(constructor(main, true, random).build());
  }

  private MethodSpec.Builder constructor(
      MethodSpec.Builder constructor, boolean clock, boolean seed) {
    constructor.addModifiers(Modifier.PUBLIC).addParameter(target.robot(), "robot");
    constructor.addJavadoc(
        "Binds the tree to a robot, on $L$L.\n",
        clock ? "the given clock" : "the clock of the tree that ticks it, or else the system's",
        seed ? ", with a seed for its random choices" : "");
    if (clock) {
      constructor.addParameter(Library.NANO_CLOCK, "clock");
    }
    return seed ? constructor.addParameter(TypeName.LONG, "seed") : constructor;
  }

  private static MethodSpec.Builder tickSignature() {
    return MethodSpec.methodBuilder("tick")
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .returns(Library.STATUS);
  }

  private void tick(Routine root, boolean timed, boolean nests) {
    MethodSpec.Builder tick =
        tickSignature()
            .addStatement("if (busy) throw reentered($S)", "tick()")
            .addStatement("busy = true")
            .beginControlFlow("try");
    if (nests) {
      tick.addStatement("nest.beginTick(clock)");
    }
    if (timed) {
      tick.addStatement("now = $L.nanoTime()", nests ? "nest" : "clock");
    }
    if (target.traced()) {
      tick.addStatement("traceTick($L)", timed ? "now" : nests ? "nest" : "clock");
    }
    tick.addCode(StmtWriter.code(root.withBody(finishing(root.body())), qualifiers));
    type.addMethod(
        tick.nextControlFlow("catch ($T thrown)", Throwable.class)
            .addStatement("throw abort($L)", target.traced() ? "traceThrow(thrown)" : "thrown")
            .endControlFlow()
            .build());
  }

  private Stmt finishing(Stmt code) {
    if (code instanceof Stmt.Return exit) {
      return new Stmt.Return(
          Expr.call(null, target.traced() ? "finishTraced" : "finish", exit.value()));
    }
    return code.map(this::finishing);
  }

  private void routine(Routine routine) {
    MethodSpec.Builder method = MethodSpec.methodBuilder(routine.name()).returns(routine.returns());
    if (routine.overrides()) {
      method.addAnnotation(Override.class);
    }
    boolean inspects = routine.name().equals(Inherited.INSPECT);
    if (routine.name().equals(Inherited.RESUME)) {
      method.addJavadoc(
          "The tick methods do a tick for as long as nothing starts, ends or is halted. They then note the\npoint with {@code change}, and this does the rest: the whole tree, from {@code changedAt} on.\n");
    } else if (inspects) {
      type.addSuperinterface(Library.INSPECTABLE);
    }
    method.addModifiers(
        inspects ? Modifier.PUBLIC : routine.overrides() ? Modifier.PROTECTED : Modifier.PRIVATE);
    routine
        .parameters()
        .forEach(parameter -> method.addParameter(parameter.type(), parameter.name()));
    if (Collections.frequency(routine.body().symbols(), Symbol.ROBOT) > 2) {
      // The JIT reads even a final field again after each call that it has not inlined.
      method.addStatement("$T robot = this.robot", target.robot());
    }
    CodeBlock body = StmtWriter.code(routine, qualifiers);
    if (routine.onThrow() == null) {
      method.addCode(body);
    } else {
      method
          .beginControlFlow("try")
          .addCode(body)
          .nextControlFlow("catch ($T thrown)", Throwable.class)
          .addCode(StmtWriter.code(routine.withBody(routine.onThrow()), qualifiers))
          .endControlFlow();
    }
    type.addMethod(method.build());
  }
}
