from math import ceil

import pqcsim

pqcsim.add_design(
    "my.design",
    summary="Inner product of two vectors, by its formula",
    params={"n": 640, "lanes": pqcsim.Param(4, high=64, help="Products in each cycle")},
    cycles=lambda n, lanes: {"multiply": ceil(n / lanes), "drain": 1},
    resources=lambda lanes: {"lut": 15 * lanes + 15, "ff": 33, "dsp": lanes},
    clock_mhz=150,
)
