package edu.wpi.first.wpilibj2.command;

/** Stands in for WPILib's class, which is not on Maven Central. */
public abstract class Command {
  public final void addRequirements(Subsystem... subsystems) {}

  public abstract void initialize();

  public abstract void execute();

  public abstract boolean isFinished();

  public abstract void end(boolean interrupted);
}
