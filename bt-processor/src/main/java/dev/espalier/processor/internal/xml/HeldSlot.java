package dev.espalier.processor.internal.xml;

import dev.espalier.compiler.internal.model.Expr;
import dev.espalier.compiler.internal.model.TreeNode;
import dev.espalier.compiler.internal.xml.XmlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.type.TypeKind;

/**
 * A place in which BehaviorTree.CPP does not reset a node that has ended, until its parent ends.
 * What the node remembers there is kept in flags.
 */
final class HeldSlot {
  private final Context context;
  private final XmlNode node;
  private final List<Cell> flags = new ArrayList<>();

  HeldSlot(Context context, XmlNode node) {
    this.context = context;
    this.node = node;
  }

  /** A flag that is off when the parent starts. */
  Cell flag(String name) {
    Cell flag = context.cells().own(name, context.types().of(TypeKind.BOOLEAN), null);
    flags.add(flag);
    return flag;
  }

  /** What has to run before each activation of the parent. */
  Optional<TreeNode> reset() {
    List<Expr> writes = flags.stream().map(flag -> flag.write(Expr.literal(false))).toList();
    return writes.isEmpty()
        ? Optional.empty()
        : Optional.of(new NodeFactory(node).effects(true, writes));
  }
}
