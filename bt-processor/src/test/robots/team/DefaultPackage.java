import dev.espalier.annotations.*;
import dev.espalier.dsl.*;
import dev.espalier.runtime.*;
import vendor.Log;

/** No package, and neighbours that have the names of classes which generated code uses. */
public class DefaultPackage {
  enum Objects {
    CUBE
  }

  @BehaviorTree
  static Node<DefaultPackage> run(TreeBuilder<DefaultPackage> bt) {
    return bt.sequence()
        .action(r -> r.see(Objects.CUBE))
        .action(r -> r.see(CompiledTree.ROOT))
        .action(r -> r.see(Throwable.BALL));
  }

  void see(Object thing) {
    Log.add(thing);
  }

  public static void main(String[] args) {
    Log.expectSameAsJava(DefaultPackage::new, DefaultPackage::run, DefaultPackageRun::new);
  }
}

enum CompiledTree {
  ROOT
}

enum Throwable {
  BALL
}
