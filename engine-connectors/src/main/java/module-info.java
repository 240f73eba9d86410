// The built-in sources and sinks.
open module dev.sluice.connectors {
    requires aircompressor;
    requires com.fasterxml.jackson.core;
    requires com.google.common;
    requires dec;
    requires static dev.sluice.build;
    requires dev.sluice.runtime;
    requires dev.sluice.spi;
    requires java.sql;
    requires org.jspecify;
    requires static parquet.format.structures;
    requires tpch;

    exports dev.sluice.source to
            dev.sluice;
    exports dev.sluice.source.file to
            dev.sluice;
    exports dev.sluice.source.jdbc to
            dev.sluice;
    exports dev.sluice.source.jdbc.dialect to
            dev.sluice;
    exports dev.sluice.source.memory to
            dev.sluice;
    exports dev.sluice.source.range to
            dev.sluice;
    exports dev.sluice.source.storage to
            dev.sluice;
    exports dev.sluice.source.tpch to
            dev.sluice;

    uses dev.sluice.source.file.FileFormat;
    uses dev.sluice.source.file.TableFormatProvider;
    uses dev.sluice.spi.storage.StorageProvider;

    provides dev.sluice.spi.connector.ConnectorFactory with
            dev.sluice.source.jdbc.JdbcConnectorFactory;
}
