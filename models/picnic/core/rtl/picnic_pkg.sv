// What the units of picnic_core share. Byte strings have their first byte lowest.
package picnic_pkg;

  localparam int SaltBits = 256;
  localparam int RepetitionBits = 10;

  // An item of the memories is at a place: {field, player, word, repetition}.
  localparam int PlaceBits = 3 + 2 + 4 + RepetitionBits;
  localparam logic [2:0] Seeds = 3'd0;
  localparam logic [2:0] OutputShares = 3'd1;
  localparam logic [2:0] Transcripts = 3'd2;
  localparam logic [2:0] Commitments = 3'd3;
  localparam logic [2:0] KeyShares = 3'd4;

  localparam logic [7:0] Suffix = 8'h1f;  // of SHAKE
  localparam logic [7:0] MessageHeader = 8'h20;
  localparam logic [7:0] SignatureHeader = 8'h40;
  localparam logic [7:0] PublicKeyHeader = 8'ha0;

  function automatic logic [1:0] next_player(input logic [1:0] player);
    next_player = {player[0], player == 2'd0};
  endfunction

  function automatic logic [1:0] previous_player(input logic [1:0] player);
    previous_player = {player == 2'd0, player[1]};
  endfunction

  // A transcript is kept as a body of whole 128-bit words and a tail of one word at most.
  function automatic integer body_words(input integer gates);
    body_words = (gates - 1) / 128;
  endfunction

  function automatic integer tail_bits(input integer gates);
    tail_bits = ((gates - 1) % 128 / 8 + 1) * 8;
  endfunction

  // The last word of the body and the tail are one item, so that no item is shorter than a word.
  function automatic integer item_bits(input integer seed_bits, input integer gates);
    item_bits = seed_bits > 128 ? seed_bits : 128 + ((gates - 1) % 128 / 8 + 1) * 8;
  endfunction

  // A signature opens with the challenge and the salt.
  function automatic integer opening_bits(input integer repetitions);
    opening_bits = (repetitions + 3) / 4 * 8 + 256;
  endfunction

endpackage
