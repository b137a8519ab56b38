package field;

class Tuning {
  static final int BEEPS = 1;
}
