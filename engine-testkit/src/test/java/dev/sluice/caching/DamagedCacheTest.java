package dev.sluice.caching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.Engine;
import dev.sluice.Session;
import dev.sluice.spi.ErrorCode;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.StorageLevel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "A cache's file has no name, and is reached through /proc")
class DamagedCacheTest {
    @TempDir
    Path directory;

    @Test
    void damagedRowsAreComputedAgain() throws IOException {
        try (Engine engine = Engine.builder().spillDirectory(directory).start()) {
            Session session = engine.session();
            session.execute("CREATE VIEW numbers AS SELECT range * 3 AS n FROM range(10000)");
            session.table("numbers").persist(StorageLevel.DISK_ONLY);
            assertThat(session.sql("SELECT sum(n) FROM numbers").as(Long.class).collect())
                    .containsExactly(149_985_000L);

            damageTheCache();
            assertThat(session.sql("SELECT sum(n) FROM numbers").as(Long.class).collect())
                    .containsExactly(149_985_000L);

            damageTheCache();
            assertThat(session.execute("CREATE TABLE copied AS SELECT * FROM numbers"))
                    .isEqualTo(10_000);

            damageTheCache();
            assertThatThrownBy(
                            () -> session.sql("SELECT n FROM numbers").stream().toList())
                    .isInstanceOfSatisfying(
                            SluiceException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CACHE_DAMAGED));
        }
    }

    private void damageTheCache() throws IOException {
        List<Path> own;
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            own = descriptors.filter(this::isInTheSpillDirectory).toList();
        }
        assertThat(own).isNotEmpty();
        for (Path descriptor : own) {
            try (FileChannel file = FileChannel.open(descriptor, StandardOpenOption.WRITE)) {
                file.write(ByteBuffer.wrap(new byte[] {1, 2, 3, 4, 5, 6, 7, 8}), 100);
            }
        }
    }

    private boolean isInTheSpillDirectory(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).startsWith(directory.toRealPath());
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }
}
