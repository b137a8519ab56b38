package game;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;

/** Runs the game until its guard has rested and is on the way back. */
public class Headless extends Castle {
  @Override
  public void render() {
    super.render();
    if (guard.velocity < 0) {
      Gdx.app.exit();
    }
  }

  @Override
  public void dispose() {
    boolean wasWalking = guard.velocity < 0;
    super.dispose();
    System.out.println("walked, then stopped by dispose: " + (wasWalking && guard.velocity == 0));
  }

  public static void main(String[] args) {
    new HeadlessApplication(new Headless());
  }
}
