package field;

import dev.espalier.annotations.*;

@XmlTree(file = "speech.xml")
public class Speaker {
  @Action
  void say(String text) {
    System.out.println("says " + text);
  }

  public static void main(String[] args) {
    new SpeakerTree(new Speaker()).tick();
  }
}
