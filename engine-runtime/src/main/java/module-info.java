// The loops and values that sources and operators share.
open module dev.sluice.runtime {
    requires com.fasterxml.jackson.core;
    requires com.google.common;
    requires static dev.sluice.build;
    requires dev.sluice.spi;
    requires org.jspecify;
    requires static slice;

    exports dev.sluice.codec to
            dev.sluice.connectors,
            dev.sluice.exec,
            dev.sluice.protocol,
            dev.sluice.scheduler,
            dev.sluice.worker;
    exports dev.sluice.columnar to
            dev.sluice.connectors,
            dev.sluice.protocol,
            dev.sluice.scheduler,
            dev.sluice.worker;
    exports dev.sluice.hash to
            dev.sluice.connectors,
            dev.sluice.exec,
            dev.sluice.functions,
            dev.sluice.scheduler,
            dev.sluice.worker;
    exports dev.sluice.io to
            dev.sluice,
            dev.sluice.connectors,
            dev.sluice.exec,
            dev.sluice.scheduler,
            dev.sluice.worker;
    exports dev.sluice.memory to
            dev.sluice,
            dev.sluice.connectors,
            dev.sluice.core,
            dev.sluice.exec,
            dev.sluice.protocol,
            dev.sluice.scheduler,
            dev.sluice.worker;
    exports dev.sluice.timepattern to
            dev.sluice.connectors,
            dev.sluice.functions;
    exports dev.sluice.value to
            dev.sluice,
            dev.sluice.connectors,
            dev.sluice.core,
            dev.sluice.exec,
            dev.sluice.functions,
            dev.sluice.protocol,
            dev.sluice.scheduler,
            dev.sluice.worker;
    exports dev.sluice.vector to
            dev.sluice.functions,
            dev.sluice.connectors,
            dev.sluice.exec,
            dev.sluice.worker;

    requires jdk.unsupported;
}
