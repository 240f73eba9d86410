// The annotation that the other modules compile against, and the step that rewrites their classes.
module dev.sluice.build {
    requires static org.jspecify;
    requires static org.objectweb.asm.commons;
    requires static org.objectweb.asm.tree;

    exports dev.sluice.build;
}
