import static dev.espalier.runtime.Status.*;

import dev.espalier.annotations.Condition;
import dev.espalier.runtime.Status;

/** The conditions whose names begin with "runs" can return RUNNING, and the others cannot. */
class Sensor {
  enum Motor { RUNNING }

  record Reading(Status status) {}

  Status last;

  @Condition
  Status runsByDefault() {
    Status s = last;
    return switch (s) { case FAILURE -> FAILURE; case null, default -> s; };
  }

  @Condition
  Status neverByDefault() {
    Status s = last;
    return switch (s) { case RUNNING -> FAILURE; case null, default -> s; };
  }

  @Condition
  Status runsBehindAGuard() {
    Status s = last;
    return switch (s) { case Status _ when last != null -> s; case RUNNING -> FAILURE; default -> s; };
  }

  @Condition
  Status neverBehindItsOwnCase() {
    Status s = last;
    return switch (s) { case Status.RUNNING -> FAILURE; case Status _ -> s; };
  }

  @Condition
  Status runsPastANamesake() {
    Object s = last;
    return switch (s) { case Motor.RUNNING -> FAILURE; default -> (Status) s; };
  }

  @Condition
  Status runsOutOfARecord() {
    return new Reading(last) instanceof Reading(Status SUCCESS) ? SUCCESS : FAILURE;
  }

  enum Phase {
    RUNNING;

    Status last;

    @Condition
    Status runsPastItsOwnConstant() {
      Object s = last;
      return switch (s) { case RUNNING -> FAILURE; default -> (Status) s; };
    }

    @Condition
    Status neverPastItsOwnConstant() {
      Status s = last;
      return switch (s) { case RUNNING -> FAILURE; default -> s; };
    }
  }
}
