package dev.hookstudio.model;

/**
 * A path, network address or variable that a handler tried to use, and that the sandbox kept from it.
 *
 * @param name an absolute path, an address, or a variable's name. Never a value
 */
public record Withheld(Resource resource, String name) {
    /** What can be granted. */
    public enum Resource {
        PATH,
        NETWORK,
        VARIABLE
    }

    public String describe() {
        return switch (resource) {
            case PATH -> name;
            case NETWORK -> "the network (" + name + ")";
            case VARIABLE -> "the variable " + name;
        };
    }
}
