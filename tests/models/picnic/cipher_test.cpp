#include "models/picnic/cipher.hpp"

#include <catch2/catch.hpp>

namespace pqcsim::picnic {

TEST_CASE("LowMC's constants use as much of the LFSR as the designers' generator") {
  const auto constants = constants_of({16, 16, 2, 6});
  CHECK(constants->stream_bits_used == 13408);
  CHECK(constants->matrices_dropped == 39);
  CHECK(to_hex(to_bytes({constants->linear[0].by_row[0][0]}, 2)) == "99cb");
}

TEST_CASE("LowMC's constants are cached, whatever the number of S-boxes") {
  CHECK(constants_of({16, 16, 2, 6}) == constants_of({16, 16, 5, 6}));
}

}  // namespace pqcsim::picnic
