package dev.espalier.compiler.internal.finding;

/** Abandons the piece of source that a finding is about. */
public final class Rejection extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Finding finding;

  public Rejection(Finding finding) {
    super(finding.text(), null, false, false);
    this.finding = finding;
  }

  public Finding finding() {
    return finding;
  }
}
