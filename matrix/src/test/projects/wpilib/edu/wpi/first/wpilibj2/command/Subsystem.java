package edu.wpi.first.wpilibj2.command;

/** Stands in for WPILib's interface. */
public interface Subsystem {}
