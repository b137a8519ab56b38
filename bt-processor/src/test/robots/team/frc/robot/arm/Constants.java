package frc.robot.arm;

public class Constants {
  public static double speed = 2;
}
