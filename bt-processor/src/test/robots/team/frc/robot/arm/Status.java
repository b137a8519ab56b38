package frc.robot.arm;

public enum Status {
  HOMED
}
