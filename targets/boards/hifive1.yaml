description: SiFive HiFive1
aliases: [hifive1-revb, hifive1-rev-b]
base: fe310
