package golden;

import dev.espalier.annotations.Action;
import dev.espalier.annotations.XmlTree;
import dev.espalier.runtime.DoubleKey;
import dev.espalier.runtime.Status;

@XmlTree(file = "deliver.xml", inputs = "address")
abstract class Courier {
  @Action
  void measure(String to, DoubleKey distance) {
    distance.set(to.length());
  }

  @Action
  abstract Status drive(double metres);
}
