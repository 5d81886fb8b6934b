# A project without hooks.
