package dev.espalier.annotations;

/** The order of start and halt when an earlier child of a reactive node takes over. */
public enum Handover {
  /** The old action is halted first, so its clean-up cannot undo the new action's command. */
  HALT_FIRST,
  /** The new action starts first, as in BehaviorTree.CPP. */
  START_FIRST
}
