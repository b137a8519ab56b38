package dev.espalier.compiler.internal.xml;

import java.util.Optional;

/** What the user says that a tree was written for. It mirrors the annotations' {@code Release}. */
public enum XmlRelease {
  UNSTATED,
  BTCPP_3,
  BTCPP_4,
  NAV2_HUMBLE,
  NAV2_JAZZY,
  NAV2_LYRICAL;

  Optional<XmlFormat> format() {
    return switch (this) {
      case UNSTATED -> Optional.empty();
      case BTCPP_3, NAV2_HUMBLE -> Optional.of(XmlFormat.THREE);
      case BTCPP_4, NAV2_JAZZY, NAV2_LYRICAL -> Optional.of(XmlFormat.FOUR);
    };
  }

  /** What a RoundRobin does unless it is told. */
  Optional<Boolean> wrapsAround() {
    return switch (this) {
      case UNSTATED, BTCPP_3, BTCPP_4 -> Optional.empty();
      case NAV2_HUMBLE, NAV2_JAZZY -> Optional.of(true);
      case NAV2_LYRICAL -> Optional.of(false);
    };
  }
}
