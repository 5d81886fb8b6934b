package dev.hookstudio.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFolderTest {
    @Test
    void aFolderGoesWhateverIsInItAndNoLinkIsFollowed(@TempDir Path outside) throws Exception {
        Path kept = Files.writeString(outside.resolve("kept"), "");
        Path folder;
        try (var scratch = new ScratchFolder()) {
            folder = scratch.folder();
            String script = """
                    ln -s "$0" link; mkdir closed $'\\xff\\n'; touch closed/a $'\\xff\\n/\\xfe'; chmod 0 closed
                    deep=$(printf 'folder/%.0s' {1..300}); for _ in 1 2 3 4 5; do mkdir -p $deep && cd -P $deep; done; touch last; chmod 0 .""";
            assertThat(new ProcessBuilder("bash", "-ec", script, outside.toString())
                            .directory(folder.toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        assertThat(folder).doesNotExist();
        assertThat(kept).exists();
    }

    @Test
    void aSweepTakesWhatAKilledRunLeftAndNothingElse(@TempDir Path temporary) throws Exception {
        Path own = Files.createDirectory(temporary.resolve("hook-studio-1-1"));
        Path killed = Files.createDirectory(temporary.resolve("hook-studio-1-2"));
        Path live = Files.createDirectory(temporary.resolve("hook-studio-99999999-3"));
        Path starting = Files.createDirectory(temporary.resolve("hook-studio-99999999-4"));
        Path older = Files.createDirectory(temporary.resolve("hook-studio-99999999-5"));
        Path unrelated = Files.createDirectory(temporary.resolve("hook-studio-notes"));
        Path link = Files.createSymbolicLink(temporary.resolve("hook-studio-1-6"), unrelated);
        for (Path folder : List.of(killed, live, unrelated)) {
            Files.createFile(folder.resolve("lock"));
        }
        Files.setLastModifiedTime(older, FileTime.fromMillis(0));
        try (FileChannel lock = FileChannel.open(live.resolve("lock"), StandardOpenOption.WRITE)) {
            lock.lock();
            ScratchFolder.sweepBeside(own);
        }
        assertThat(Disk.children(temporary)).containsExactlyInAnyOrder(own, live, starting, unrelated, link);
    }
}
