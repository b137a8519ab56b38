package dev.espalier.runtime.support;

import dev.espalier.runtime.Status;
import dev.espalier.runtime.TickException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Polls and cancels the work of actions that return a future. */
public final class Jobs {
  private Jobs() {}

  /** The job that an action returned. */
  public static Future<?> of(@Nullable Future<?> job, String action) {
    if (job == null) {
      throw Faults.returnedNull(action);
    }
    // A minimal stage is a CompletableFuture too, but refuses to be polled. Any other gives itself.
    return job instanceof CompletableFuture ? pollable((CompletableFuture<?>) job) : job;
  }

  /** The job behind the stage that an action returned. */
  public static Future<?> ofStage(@Nullable CompletionStage<?> stage, String action) {
    return stage == null || stage instanceof Future
        ? of((Future<?>) stage, action)
        : pollable(stage);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The job gets all that the stage gives.
  private static Future<?> pollable(CompletionStage<?> stage) {
    try {
      return stage.toCompletableFuture();
    } catch (UnsupportedOperationException optional) {
      CompletableFuture<Object> job = new CompletableFuture<>();

      stage.whenComplete(
          (value, thrown) -> {
            if (thrown == null) {
              job.complete(value);
            } else {
              job.completeExceptionally(thrown);
            }
          });
      return job;
    }
  }

  /**
   * How the job stands, without waiting.
   *
   * @param decides whether the job is declared to give a Boolean or a Status, so that null is a
   *     fault
   */
  public static Status poll(Future<?> job, boolean decides, String action) {
    if (!job.isDone()) {
      return Status.RUNNING;
    }
    if (job.isCancelled()) {
      return Status.FAILURE;
    }
    Object value;
    try {
      value = job.get();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      // A stage that depends on a cancelled one does not count itself as cancelled.
      if (cause instanceof CancellationException) {
        return Status.FAILURE;
      }
      throw Faults.threw(action, cause);
    } catch (InterruptedException e) {
      // Some futures look at the flag even when they are done.
      throw Faults.callThrew(action, e);
    }
    if (value == Status.RUNNING || (value == null && decides)) {
      throw new TickException(
          "The job of \"" + action + "\" ended with " + value + ", which decides nothing");
    }
    return value == Status.FAILURE || Boolean.FALSE.equals(value) ? Status.FAILURE : Status.SUCCESS;
  }

  /** Whether a job was started and is not done. */
  public static boolean isBusy(@Nullable Future<?> job) {
    return job != null && !job.isDone();
  }

  /** Whether a job is done, and its next poll will throw or give one of the wanted results. */
  public static boolean hasEnded(
      @Nullable Future<?> job, boolean decides, boolean inSuccess, boolean inFailure) {
    Status result;
    try {
      result = job == null ? Status.RUNNING : poll(job, decides, "");
    } catch (RuntimeException forThePoll) {
      return true;
    }
    return result == Status.SUCCESS ? inSuccess : result == Status.FAILURE && inFailure;
  }

  /** Cancels a job. There is none if the action threw instead of returning one. */
  public static void cancel(@Nullable Future<?> job) {
    if (job != null) {
      job.cancel(true);
    }
  }
}
