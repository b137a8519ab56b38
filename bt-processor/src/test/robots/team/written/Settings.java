package written;

import dev.espalier.dsl.*;

/** What {@link Scopes} imports. The names in its subtree mean what they mean here. */
final class Settings {
  static final int TURNS = 20;
  static int speed = 9;

  enum Gear {
    LOW
  }

  static Node<Scopes> common(TreeBuilder<Scopes> bt) {
    return bt.sequence().action(r -> r.note(TURNS)).action(r -> r.note(Gear.LOW));
  }
}
