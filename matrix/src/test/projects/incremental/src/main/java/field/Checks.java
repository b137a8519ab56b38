package field;

import dev.espalier.runtime.Status;

class Checks {
  static Status of(boolean holds) {
    return holds ? Status.SUCCESS : Status.FAILURE;
  }
}
