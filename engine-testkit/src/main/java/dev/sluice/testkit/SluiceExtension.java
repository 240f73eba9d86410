package dev.sluice.testkit;

import dev.sluice.Engine;
import dev.sluice.Plugin;
import dev.sluice.Session;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;
import javax.sql.DataSource;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** Starts a test's engine when it is first asked for, and checks and closes it afterwards. */
final class SluiceExtension implements ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace STORE = ExtensionContext.Namespace.create(SluiceExtension.class);
    private static final Set<Class<?>> SUPPLIED = Set.of(Engine.class, Session.class, DataSource.class);

    private record Running(Engine engine, Session session) {}

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return SUPPLIED.contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (context.getTestMethod().isEmpty()) {
            throw new ParameterResolutionException(
                    "An engine belongs to one test, so only a test, @BeforeEach or @AfterEach can take it");
        }
        Running running = context.getStore(STORE)
                .getOrComputeIfAbsent(context.getUniqueId(), id -> start(context), Running.class);
        Class<?> type = parameter.getParameter().getType();
        return type == Session.class
                ? running.session()
                : type == Engine.class ? running.engine() : running.engine().dataSource();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        Running running = context.getStore(STORE).remove(context.getUniqueId(), Running.class);
        if (running == null) {
            return;
        }
        if (context.getExecutionException().isPresent()) {
            // What a failed test leaves behind says nothing new.
            running.engine().close();
        } else {
            Leaks.closeAndCheck(running.engine());
        }
    }

    private static Running start(ExtensionContext context) {
        SluiceTest options = options(context);
        Engine.Builder builder = Engine.builder().localWorkers(options.workers());
        if (!options.now().isEmpty()) {
            builder.clock(Clock.fixed(Instant.parse(options.now()), ZoneOffset.UTC));
        }
        for (Class<? extends Plugin> plugin : options.plugins()) {
            ReflectionSupport.newInstance(plugin).configure(builder);
        }
        Engine engine = builder.start();
        return new Running(engine, engine.session());
    }

    /** The nearest annotation: on the method, its class, or a class around that. */
    private static SluiceTest options(ExtensionContext context) {
        return AnnotationSupport.findAnnotation(context.getElement(), SluiceTest.class)
                .orElseGet(() -> options(context.getParent().orElseThrow()));
    }
}
