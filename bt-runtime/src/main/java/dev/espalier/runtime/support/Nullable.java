package dev.espalier.runtime.support;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Our own, so that the class files refer to no library that shrinkers would miss. */
@Retention(RetentionPolicy.SOURCE)
public @interface Nullable {}
