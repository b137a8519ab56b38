package dev.espalier.benchmarks.rover;

import dev.espalier.benchmarks.support.Workload;
import dev.espalier.runtime.Status;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.infra.Blackhole;

/** One rover whose leaves each do about 100 ns of work. */
@Workload
public class RoverBusyLeaves extends OneRover {
  private static final int TOKENS = 50;

  public RoverBusyLeaves() {
    super(new BusyRover());
  }

  /** No tree: what the work of one leaf takes on this machine. */
  @Benchmark
  @OperationsPerInvocation(1)
  public void oneLeaf() {
    Blackhole.consumeCPU(TOKENS);
  }

  private static final class BusyRover extends Rover {
    @Override
    boolean isHardwareSafe() {
      Blackhole.consumeCPU(TOKENS);
      return super.isHardwareSafe();
    }

    @Override
    boolean isEStopInactive() {
      Blackhole.consumeCPU(TOKENS);
      return super.isEStopInactive();
    }

    @Override
    boolean isEmergencyDetected() {
      Blackhole.consumeCPU(TOKENS);
      return super.isEmergencyDetected();
    }

    @Override
    boolean isBatteryLow() {
      Blackhole.consumeCPU(TOKENS);
      return super.isBatteryLow();
    }

    @Override
    boolean isLocalized() {
      Blackhole.consumeCPU(TOKENS);
      return super.isLocalized();
    }

    @Override
    boolean isPathValid() {
      Blackhole.consumeCPU(TOKENS);
      return super.isPathValid();
    }

    @Override
    Status emergencyStop() {
      Blackhole.consumeCPU(TOKENS);
      return super.emergencyStop();
    }

    @Override
    Status returnToChargingStation() {
      Blackhole.consumeCPU(TOKENS);
      return super.returnToChargingStation();
    }

    @Override
    Status followPlannedPath() {
      Blackhole.consumeCPU(TOKENS);
      return super.followPlannedPath();
    }

    @Override
    Status updateMap() {
      Blackhole.consumeCPU(TOKENS);
      return super.updateMap();
    }

    @Override
    Status monitorEnvironment() {
      Blackhole.consumeCPU(TOKENS);
      return super.monitorEnvironment();
    }

    @Override
    Status rotateInPlace() {
      Blackhole.consumeCPU(TOKENS);
      return super.rotateInPlace();
    }

    @Override
    Status attemptRelocalization() {
      Blackhole.consumeCPU(TOKENS);
      return super.attemptRelocalization();
    }
  }
}
