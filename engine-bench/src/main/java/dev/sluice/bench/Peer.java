package dev.sluice.bench;

import dev.sluice.tpc.Contender;
import dev.sluice.tpc.ParquetData;

/** An engine whose libraries only a Maven profile brings. It has a public constructor that takes its number of threads. */
public interface Peer extends Contender {
    /** Makes tables that read the files on every query. */
    void define(ParquetData data);
}
