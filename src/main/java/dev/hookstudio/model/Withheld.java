package dev.hookstudio.model;

/**
 * A path, network address, variable or ability that a handler tried to use, and that the sandbox kept from it.
 *
 * @param name an absolute path, an address, a variable's name, or a few words for an ability. Never a value
 */
public record Withheld(Resource resource, String name) {
    /** All but an ability can be granted. */
    public enum Resource {
        PATH,
        NETWORK,
        VARIABLE,
        /** Something that the sandbox never allows, such as seeing other processes. */
        ABILITY
    }

    public String describe() {
        return switch (resource) {
            case PATH, ABILITY -> name;
            case NETWORK -> "the network (" + name + ")";
            case VARIABLE -> "the variable " + name;
        };
    }
}
