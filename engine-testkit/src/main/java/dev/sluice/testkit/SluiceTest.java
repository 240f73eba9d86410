package dev.sluice.testkit;

import dev.sluice.Engine;
import dev.sluice.Plugin;
import dev.sluice.Session;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test an engine of its own, so tests can run in parallel. A test, and its {@code @BeforeEach} and
 * {@code @AfterEach} methods, may take that {@link Engine}, one {@link Session} of it, or its {@code DataSource}.
 *
 * <p>Afterwards the engine is closed, and the test fails if a job, task, thread, reserved byte or spill file is left.
 *
 * <p>On a method, this annotation replaces the one on its class.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(SluiceExtension.class)
public @interface SluiceTest {
    /** The workers to start in this JVM and reach over loopback HTTP. By default there is only the embedded one. */
    int workers() default 0;

    /** The instant at which the clock stands still, such as {@code 2030-01-31T12:00:00Z}. By default it runs. */
    String now() default "";

    /** Classes that configure the engine further, as with functions and connectors. Each needs a constructor without parameters. */
    Class<? extends Plugin>[] plugins() default {};
}
