package dev.hookstudio.dispatch;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a watched handler was seen to do in one run. Paths are absolute.
 *
 * @param read the files that it opened to read, less the system's locales
 * @param written what it created, changed or deleted, in the sandbox's throwaway files
 * @param listed folders whose entries it read
 * @param lookedFor every other path that it named, found or not, and the targets of the links that it opened
 * @param network the addresses that it tried to reach; {@code DNS} stands for looking up a name
 * @param dotfileUsers for each path with a hidden name in it, the names that each process which used it ran under
 * @param lingers whether one of its processes was not seen to end, and so may go on to do more
 */
public record Footprint(
        List<String> programs,
        List<String> read,
        List<String> written,
        List<String> listed,
        List<String> lookedFor,
        List<String> network,
        Map<String, Set<List<String>>> dotfileUsers,
        boolean lingers) {}
