package dev.sluice.spi;

/** The release of Sluice that this is. Every process of a cluster must run the same. */
public final class Version {
    /** As in the Maven coordinates. */
    public static final String CURRENT = "0.1.0-SNAPSHOT";

    private Version() {}
}
