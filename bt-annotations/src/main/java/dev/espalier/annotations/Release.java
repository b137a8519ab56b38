package dev.espalier.annotations;

/** What an XML tree was written for, where the file itself does not show that. */
public enum Release {
  /** The file has to show it, wherever it matters. */
  UNSTATED,
  /** BehaviorTree.CPP 3.8. */
  BTCPP_3,
  /** BehaviorTree.CPP 4.10. */
  BTCPP_4,
  /** Navigation2 up to Iron: format 3, and RoundRobin wraps around. */
  NAV2_HUMBLE,
  /** Navigation2's Jazzy and Kilted: format 4, and RoundRobin wraps around. */
  NAV2_JAZZY,
  /** Navigation2 from Lyrical on: format 4, and RoundRobin wraps around only if it is told to. */
  NAV2_LYRICAL
}
