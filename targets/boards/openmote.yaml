description: OpenMote-CC2538
aliases: [openmote-cc2538]
base: cc2538sf53
