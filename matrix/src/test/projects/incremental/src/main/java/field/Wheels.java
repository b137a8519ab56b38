package field;

import dev.espalier.annotations.Action;
import dev.espalier.runtime.Status;
import java.util.ArrayList;
import java.util.List;

class Wheels {
  final List<String> log = new ArrayList<>();

  @Action
  Status drive() {
    log.add("drive");
    return Status.RUNNING;
  }

  void brake() {
    log.add("brake");
  }
}
