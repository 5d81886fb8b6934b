package dev.hookstudio.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hookstudio.dispatch.Footprint;
import dev.hookstudio.sandbox.process.ProcessActivity;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ActivityReaderTest {
    private static final String START =
            "7 openat(AT_FDCWD</shop>, \"" + ActivityReader.START_MARK + "\", O_RDONLY) = 3\n";

    private static ProcessActivity read(String lines) {
        var reader = new ActivityReader(Path.of("/shop"));
        lines.lines().forEach(reader::accept);
        return reader.finish();
    }

    @Test
    void whatAnEarlierRunLeftRunningIsNotThisRuns() {
        String leftover = "5 open(\"/old\", O_RDONLY) = 3</old>\n";
        assertThat(read(leftover + START + leftover + "7 open(\"new\", O_RDONLY) = 3</shop/new>")
                        .footprint()
                        .read())
                .containsExactly("/shop/new");
    }

    @Test
    void aChildCountsFromBeforeItsForkReturnsAndKeepsItsFolderToItself() {
        Footprint footprint = read(START + """
                7 vfork( <unfinished ...>
                8 chdir("sub") = 0
                8 execve("./tool", [...], 0x1 /* 3 vars */) = 0
                7 <... vfork resumed>) = 8
                7 stat("absent", 0x1) = -1 ENOENT (No such file or directory)
                """).footprint();
        assertThat(footprint.programs()).containsExactly("/shop/sub/tool");
        assertThat(footprint.lookedFor()).contains("/shop/absent");
    }

    @Test
    void aNameCannotPassForAResult() {
        Footprint footprint = read(START
                        + "7 open(\"a\\\") = 3\\t\\351\\241\\271\", O_RDONLY) = -1 ENOENT (No such file)")
                .footprint();
        assertThat(footprint.read()).isEmpty();
        assertThat(footprint.lookedFor()).containsExactly("/shop/a\") = 3\t项");
    }

    @Test
    void aFoldersNameCannotPassForAPath() {
        Footprint footprint = read(START + """
                7 openat(3</a\\"b\\76>, "c\\\\", O_RDONLY) = 4</d>
                7 renameat(3</x>, "old", 4</y>, "new") = 0
                7 symlinkat("<text>, ", 3</x>, "link")  = 0
                """).footprint();
        assertThat(footprint.read()).containsExactly("/a\"b>/c\\");
        assertThat(footprint.written()).containsExactly("/x/old", "/y/new", "/x/link");
    }

    @Test
    void whatEveryProgramLoadsIsLeftOut() {
        assertThat(read(START + """
                7 openat(AT_FDCWD</shop>, "/etc/ld.so.cache", O_RDONLY) = 3</etc/ld.so.cache>
                7 newfstatat(3</etc/ld.so.cache>, "", 0x1, AT_EMPTY_PATH) = 0
                7 openat(AT_FDCWD</shop>, "lib/own.so", O_RDONLY) = 3</shop/lib/own.so>
                """).footprint().read()).containsExactly("/shop/lib/own.so");
    }

    @Test
    void aLookUpAndAConnectionThatHangsCountAsTried() {
        assertThat(read(START + """
                7 connect(3<socket:[1]>, {sa_family=AF_INET, sin_port=htons(53), sin_addr=inet_addr("192.0.2.1")}, 16) = -1 ENETUNREACH (Unreachable)
                7 connect(3<socket:[2]>, {sa_family=AF_INET6, sin6_port=htons(80), sin6_flowinfo=htonl(0), inet_pton(AF_INET6, "::1", &sin6_addr)}, 28 <unfinished ...>
                """).footprint().network()).containsExactly("DNS", "[::1]:80");
    }

    @Test
    void aChildThatWasNotSeenToExitMayStillBeRunning() {
        assertThat(read(START + "7 vfork() = 8").footprint().lingers()).isTrue();
        assertThat(read(START + "7 vfork() = 8\n8 exit_group(0) = ?")
                        .footprint()
                        .lingers())
                .isFalse();
    }

    @Test
    void aFileOpenedWithLeaveToWriteCountsAsReadButMayHaveChanged() {
        ProcessActivity updated = read(START + "7 open(\"/cache/db\", O_RDWR) = 3</cache/db>");
        assertThat(updated.footprint().read()).containsExactly("/cache/db");
        assertThat(updated.mayHaveLeftSomething()).isTrue();
        assertThat(read(START + "7 open(\"/dev/null\", O_RDWR) = 3</dev/null>").mayHaveLeftSomething())
                .isFalse();
    }

    @Test
    void aLinkThatAReadOnlyFolderRefusesIsBlamedOnItsNewName() {
        assertThat(read(START + "7 link(\"old\", \"/usr/new\") = -1 EROFS (Read-only file system)")
                        .accesses())
                .extracting(ProcessActivity.Access::path)
                .containsExactly(Path.of("/usr/new"));
    }

    @Test
    void aFloodIsCut() {
        String flood = IntStream.rangeClosed(0, ActivityReader.LIMIT)
                .mapToObj(i -> "7 stat(\"f" + i + "\", 0x1) = 0")
                .collect(Collectors.joining("\n"));
        assertThat(read(START + flood).cut()).isTrue();
    }
}
