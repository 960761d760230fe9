package io.sstkit.table.directory;

import static io.sstkit.table.directory.Tables.OPTIONS;
import static io.sstkit.table.directory.Tables.load;
import static io.sstkit.table.directory.Tables.provenance;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sstkit.core.error.SstkitException;
import io.sstkit.format.directory.Provenance;
import io.sstkit.storage.Folder;
import io.sstkit.storage.ForwardingFolder;
import io.sstkit.storage.MemoryDisk;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProvenanceTest {
    private final Folder table = MemoryDisk.newFolder().child("t");

    @Test
    void whatWeBuiltIsWholeThroughLoadsAndCompactions() {
        load(table, "a", "b");
        Tables.compact(table, "c");
        load(table, "d");
        assertThat(provenance(table)).isEqualTo(Provenance.WHOLE);
    }

    @Test
    void foreignFilesStayForeignWhenRewritten() {
        Tables.plant(table, 1, "a");
        assertThat(provenance(table)).isEqualTo(Provenance.FOREIGN);
        Tables.compact(table, "b");
        assertThat(provenance(table)).isEqualTo(Provenance.FOREIGN);
    }

    @Test
    void filesTakenAwayAreRememberedUntilSomeoneVouches() {
        load(table, "a").added().forEach(Tables::takeAway);
        assertThat(provenance(table)).isEqualTo(Provenance.ALTERED);
        load(table, "b");
        Tables.compact(table, "c");
        assertThat(provenance(table)).isEqualTo(Provenance.ALTERED);
        load(table, OPTIONS, Change::vouchForWholeTable);
        assertThat(provenance(table)).isEqualTo(Provenance.WHOLE);
    }

    @Test
    void aFileCopiedInIsReadAndRaisesDoubt() {
        load(table, "a");
        Tables.plant(table, 7, "b");
        assertThat(Tables.words(table)).containsExactly("a", "b");
        assertThat(provenance(table)).isEqualTo(Provenance.ALTERED);
    }

    @Test
    void soDoesAnotherFileUnderTheSameName() {
        load(table, "a").added().forEach(Tables::takeAway);
        Tables.plant(table, 1, "b");
        assertThat(provenance(table)).isEqualTo(Provenance.ALTERED);
    }

    @Test
    void aCommitCountsIfAnObjectStoreCopiedItsDecisionButNeverDeletedIt() {
        load(table, "a");
        try (WriterSession session = WriterSession.open(new CopyingFolder(table), OPTIONS);
                DirectorySnapshot before = session.snapshot();
                Staging staging = session.stage()) {
            staging.change()
                    .add(Tables.stage(staging, "b"))
                    .remove(before.sstables())
                    .schema("new")
                    .commit();
        }
        try (DirectorySnapshot after = DirectorySnapshot.of(table)) {
            assertThat(Tables.words(after)).containsExactly("b");
            assertThat(after.schema()).hasValue("new");
            assertThat(after.missing()).isEmpty();
            assertThat(after.provenance()).isEqualTo(Provenance.WHOLE);
        }
    }

    /** Leaves the decision behind when it is renamed. */
    private static final class CopyingFolder extends ForwardingFolder {
        CopyingFolder(Folder folder) {
            super(folder);
        }

        @Override
        public Folder child(String name) {
            return new CopyingFolder(super.child(name));
        }

        @Override
        public void rename(String name, Folder target, String newName) {
            super.rename(name, target, newName);
            if (name.equals(Layout.DECISION)) {
                writeAll(name, target.readAll(newName));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 20})
    void aLogThatAStoreLosesOrTearsWhileOverwritingItCommitsNothing(int bytesLeft) {
        load(table, "a");
        assertThatThrownBy(
                        () -> {
                            try (WriterSession session =
                                            WriterSession.open(
                                                    new TearingFolder(table, bytesLeft), OPTIONS);
                                    DirectorySnapshot before = session.snapshot();
                                    Staging staging = session.stage()) {
                                staging.change()
                                        .add(Tables.stage(staging, "b"))
                                        .remove(before.sstables())
                                        .commit();
                            }
                        })
                .hasMessageContaining("killed");
        try (DirectorySnapshot after = DirectorySnapshot.of(table)) {
            assertThat(Tables.words(after)).containsExactly("a");
        }
        load(table, "c");
        try (DirectorySnapshot after = DirectorySnapshot.of(table)) {
            assertThat(Tables.words(after)).containsExactly("a", "c");
            assertThat(after.provenance()).isEqualTo(Provenance.WHOLE);
        }
    }

    /** Dies while the decision overwrites the log, and reads nothing of that commit afterwards. */
    private static final class TearingFolder extends ForwardingFolder {
        private final int bytesLeft;
        private final AtomicBoolean isDead;

        TearingFolder(Folder folder, int bytesLeft) {
            this(folder, bytesLeft, new AtomicBoolean());
        }

        private TearingFolder(Folder folder, int bytesLeft, AtomicBoolean isDead) {
            super(folder);
            this.bytesLeft = bytesLeft;
            this.isDead = isDead;
        }

        @Override
        public Folder child(String name) {
            if (isDead.get()) {
                throw new SstkitException("killed");
            }
            return new TearingFolder(super.child(name), bytesLeft, isDead);
        }

        @Override
        public void rename(String name, Folder target, String newName) {
            if (name.equals(Layout.DECISION)) {
                target.delete(newName);
                if (bytesLeft >= 0) {
                    target.writeAll(newName, Arrays.copyOf(readAll(name), bytesLeft));
                }
                isDead.set(true);
                throw new SstkitException("killed");
            }
            super.rename(name, target, newName);
        }
    }

    @Test
    void aShareStaysAShare() {
        load(table, OPTIONS, change -> change.from(Provenance.SHARE), "a");
        load(table, "b");
        assertThat(provenance(table)).isEqualTo(Provenance.SHARE);
    }
}
