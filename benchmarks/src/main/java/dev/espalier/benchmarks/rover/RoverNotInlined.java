package dev.espalier.benchmarks.rover;

import dev.espalier.benchmarks.support.Workload;
import org.openjdk.jmh.annotations.Fork;

/** One rover whose leaves and hooks the JIT may not inline. */
@Workload
@Fork(
    jvmArgsAppend = {
      "-XX:CompileCommand=quiet",
      "-XX:CompileCommand=dontinline,dev.espalier.benchmarks.rover.Rover::*"
    })
public class RoverNotInlined extends OneRover {}
