// A coprocessor for Picnic-FS signatures. Instructions and public data come on `public`, in
// segments behind headers, and a word's first byte is its lowest. The tables are generated for
// these parameters: export again to change any of them.
module picnic_core #(
    parameter int Instance       = 0,    // L1, L5
    parameter int N              = 128,
    parameter int M              = 10,
    parameter int R              = 20,
    parameter int Repetitions    = 219,
    parameter int MessageBytes   = 64,
    parameter int Build          = 0,    // both, sign, verify
    parameter int RoundsPerCycle = 1,    // of Keccak; a divisor of 24
    parameter int Overlap        = 1,    // none, tapes, full
    parameter int Constants      = 0,    // optimised, reduced round keys, plain
    parameter int Matrices       = 0,    // in LUTs, in block RAM
    parameter int RowsPerCycle   = 1,    // in block RAM
    parameter     WhiteningFile  = "whitening.hex",
    parameter     RoundKeyFile   = "round_key.hex",
    parameter     LinearFile     = "linear.hex",
    parameter     TailFile       = "tail.hex",
    parameter     LastFile       = "last.hex",
    parameter     OrderFile      = "order.hex"
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         public_valid_i,
    output logic         public_ready_o,
    input  logic [127:0] public_data_i,
    input  logic         public_last_i,
    input  logic         secret_valid_i,
    output logic         secret_ready_o,
    input  logic [ 63:0] secret_data_i,
    input  logic         secret_last_i,
    output logic         reply_valid_o,
    input  logic         reply_ready_i,
    output logic [127:0] reply_data_o,
    output logic         reply_last_o,
    output logic [  7:0] phase_o
);

  localparam int SeedBits = Instance == 0 ? 128 : 256;  // of a key and a share too
  localparam int RateBits = 1600 - 2 * SeedBits;
  localparam int Gates = 3 * M * R;
  localparam bit Signs = Build != 2;
  localparam bit Verifies = Build != 1;
  localparam int SaltBits = picnic_pkg::SaltBits;
  localparam int RepetitionBits = picnic_pkg::RepetitionBits;
  localparam int PlaceBits = picnic_pkg::PlaceBits;
  localparam int ItemBits = picnic_pkg::item_bits(SeedBits, Gates);
  localparam int OpeningBits = picnic_pkg::opening_bits(Repetitions);
  localparam int BlockBits = pqc_pkg::count_bits((3 * SeedBits + 8 * MessageBytes + 16) / RateBits);

  logic decoding, verifies, receives, arrives, is_ragged, ends;
  logic takes_key, takes_public_key, takes_message, takes_signature, opens, well_formed;
  logic start_seeds, seeds_idle, encrypts, mpc_idle, ends_keygen, repeats, finishing;
  logic scanning, finds, handing_over, challenge_matches, start_reply, succeeded, refuses;
  logic rewinds_message, reads_signature, hashes_message, echoes_message, unused;
  logic [4:0] count;
  logic [7:0] reply_type;
  logic [1:0] challenge, first_challenge, value;
  logic [SeedBits-1:0] key, ciphertext, message_words;
  logic [2*SeedBits-1:0] public_key;
  logic [OpeningBits-1:0] opening;
  logic [SaltBits-1:0] salt;
  logic [BlockBits-1:0] next_block;
  logic [RateBits-1:0] message_block;
  logic [RepetitionBits-1:0] group, committed, next_taped, next_committed, found, last_shares;
  logic [RepetitionBits-1:0] walked, asked;

  logic store_seeds, store_salt, commitment_word, store_output_shares, store_key_share;
  logic store_transcripts, read_taped, read_committed;
  logic unpacks, mover_reads, hash_reads, packer_reads;
  logic [2:0] store_commitments;
  logic [3:0] transcript_word;
  logic [3*SeedBits-1:0] seeds, commitments, output_shares, tape_seeds, commitment_seeds;
  logic [SeedBits-1:0] key_share, given_key_share;
  logic [3*128-1:0] transcripts;
  logic [PlaceBits-1:0] unpacker_place, mover_place, hash_place, packer_place;
  logic [ItemBits-1:0] unpacked, item;

  // Headers give every length, so the ends of packets say nothing new.
  assign unused = ^{public_last_i, secret_last_i};
  assign salt = opening[OpeningBits-1-:SaltBits];
  // The units that need a value of the challenge never work at the same time.
  assign walked = verifies ? unpacker_place[0+:RepetitionBits] : packer_place[0+:RepetitionBits];
  assign asked = !verifies || reads_signature ? walked + 1'b1 : repeats ? next_taped : found;

  picnic_controller #(
      .MessageBytes(MessageBytes), .Signs(Signs), .Verifies(Verifies)
  ) u_controller (
      .clk_i, .rst_ni, .public_valid_i, .public_ready_o, .code_i(public_data_i[7:0]),
      .secret_valid_i, .secret_ready_o, .phase_o, .decoding_o(decoding), .verifies_o(verifies),
      .receives_o(receives), .arrives_i(arrives), .count_i(count), .is_ragged_i(is_ragged),
      .ends_i(ends), .takes_key_o(takes_key), .takes_public_key_o(takes_public_key),
      .takes_message_o(takes_message), .rewinds_message_o(rewinds_message),
      .reads_signature_o(reads_signature), .takes_signature_o(takes_signature),
      .well_formed_i(well_formed), .start_seeds_o(start_seeds), .seeds_idle_i(seeds_idle),
      .encrypts_o(encrypts), .mpc_idle_i(mpc_idle), .ends_keygen_o(ends_keygen),
      .repeats_o(repeats), .finishing_i(finishing), .scanning_i(scanning),
      .handing_over_i(handing_over), .matches_i(challenge_matches), .start_reply_o(start_reply),
      .reply_type_o(reply_type), .succeeded_o(succeeded), .refuses_o(refuses),
      .ends_reply_i(reply_last_o && reply_ready_i)
  );
  picnic_receiver u_receiver (
      .clk_i, .rst_ni, .takes_i(receives), .is_secret_i(secret_ready_o),
      .header_i(secret_ready_o ? secret_data_i[31:0] : public_data_i[31:0]), .arrives_o(arrives),
      .count_o(count), .is_ragged_o(is_ragged), .ends_o(ends)
  );
  picnic_registers #(
      .SeedBits(SeedBits), .Repetitions(Repetitions), .Signs(Signs), .Verifies(Verifies)
  ) u_registers (
      .clk_i, .shift_key_i(takes_key), .secret_word_i(secret_data_i),
      .shift_public_key_i(takes_public_key), .shift_opening_i(opens), .public_word_i(public_data_i),
      .load_ciphertext_i(ends_keygen), .ciphertext_i(ciphertext), .load_salt_i(store_salt),
      .salt_i(seeds[0+:SaltBits]), .shift_challenge_i(finds && !verifies), .value_i(value),
      .key_o(key), .public_key_o(public_key), .opening_o(opening), .repetition_i(asked),
      .challenge_o(challenge), .first_challenge_o(first_challenge)
  );
  picnic_message #(
      .SeedBits(SeedBits), .RateBits(RateBits), .MessageBytes(MessageBytes), .Signs(Signs),
      .BlockBits(BlockBits)
  ) u_message (
      .clk_i, .rewind_i(rewinds_message), .write_i(takes_message),
      .data_i(public_data_i), .next_word_i(echoes_message), .next_seed_i(hashes_message),
      .words_o(message_words), .read_block_i(start_seeds || !seeds_idle), .block_i(next_block),
      .block_o(message_block)
  );

  if (Verifies) begin : g_verifies
    picnic_unpacker #(.SeedBits(SeedBits), .Gates(Gates), .Repetitions(Repetitions)) u_unpacker (
        .clk_i, .rewind_i(decoding), .arrives_i(takes_signature), .word_i(public_data_i),
        .count_i(count), .opens_o(opens), .challenge_end_i(opening[OpeningBits-SaltBits-1-:8]),
        .first_challenge_i(first_challenge), .next_challenge_i(challenge),
        .write_o(unpacks), .place_o(unpacker_place), .item_o(unpacked),
        .well_formed_o(well_formed)
    );
  end else begin : g_no_unpacker
    logic unused_signature;
    assign unused_signature = decoding || takes_signature;
    assign {opens, unpacks, unpacker_place, unpacked, well_formed} = '0;
  end

  if (Signs) begin : g_signs
    picnic_seed_unit #(
        .SeedBits(SeedBits), .RateBits(RateBits), .RoundsPerCycle(RoundsPerCycle), .N(N),
        .MessageBytes(MessageBytes), .Repetitions(Repetitions), .BlockBits(BlockBits)
    ) u_seeds (
        .clk_i, .rst_ni, .start_i(start_seeds), .idle_o(seeds_idle), .key_i(key),
        .public_key_i(public_key), .next_block_o(next_block), .message_i(message_block),
        .store_seeds_o(store_seeds), .store_salt_o(store_salt), .group_o(group), .seeds_o(seeds)
    );
  end else begin : g_no_seeds
    logic unused_block;
    assign unused_block = ^message_block;
    assign seeds_idle = 1'b1;
    assign {next_block, store_seeds, store_salt, group, seeds} = '0;
  end

  picnic_repetitions #(
      .SeedBits(SeedBits), .RateBits(RateBits), .RoundsPerCycle(RoundsPerCycle), .N(N), .M(M),
      .R(R), .Repetitions(Repetitions), .Overlap(Overlap), .Constants(Constants),
      .Matrices(Matrices), .RowsPerCycle(RowsPerCycle), .Signs(Signs), .Verifies(Verifies),
      .WhiteningFile(WhiteningFile), .RoundKeyFile(RoundKeyFile), .LinearFile(LinearFile),
      .TailFile(TailFile), .LastFile(LastFile), .OrderFile(OrderFile)
  ) u_repetitions (
      .clk_i, .rst_ni, .runs_i(repeats), .encrypts_i(encrypts), .verifies_i(verifies),
      .mpc_idle_o(mpc_idle), .finishing_o(finishing), .key_i(key), .public_key_i(public_key),
      .salt_i(salt), .challenge_i(challenge), .ciphertext_o(ciphertext), .committed_o(committed),
      .store_commitments_o(store_commitments), .commitment_word_o(commitment_word),
      .commitments_o(commitments), .store_output_shares_o(store_output_shares),
      .output_shares_o(output_shares), .store_key_share_o(store_key_share), .key_share_o(key_share),
      .store_transcripts_o(store_transcripts), .transcript_word_o(transcript_word),
      .transcripts_o(transcripts), .read_taped_o(read_taped), .next_taped_o(next_taped),
      .tape_seeds_i(tape_seeds), .key_share_i(given_key_share), .read_committed_o(read_committed),
      .next_committed_o(next_committed), .commitment_seeds_i(commitment_seeds),
      .read_o(mover_reads), .read_place_o(mover_place),
      .item_i(item[0+:128+picnic_pkg::tail_bits(Gates)])
  );
  picnic_challenge_unit #(
      .SeedBits(SeedBits), .RateBits(RateBits), .RoundsPerCycle(RoundsPerCycle),
      .MessageBytes(MessageBytes), .Repetitions(Repetitions)
  ) u_challenge (
      .clk_i, .rst_ni, .start_i(finishing), .public_key_i(public_key), .salt_i(salt),
      .read_o(hash_reads), .read_place_o(hash_place), .item_i(item[0+:SeedBits]),
      .takes_message_o(hashes_message), .message_i(message_words), .scanning_o(scanning),
      .finds_o(finds), .value_o(value), .found_o(found), .challenge_i(challenge),
      .handing_over_o(handing_over), .matches_o(challenge_matches), .last_shares_o(last_shares)
  );
  picnic_packer #(
      .SeedBits(SeedBits), .Gates(Gates), .Repetitions(Repetitions), .MessageBytes(MessageBytes),
      .Signs(Signs), .Verifies(Verifies)
  ) u_packer (
      .clk_i, .rst_ni, .start_i(start_reply), .type_i(reply_type), .succeeded_i(succeeded),
      .refuses_i(refuses), .last_shares_i(last_shares), .public_key_i(public_key),
      .opening_i(opening), .takes_message_o(echoes_message), .message_i(message_words[127:0]),
      .first_challenge_i(first_challenge), .next_challenge_i(challenge),
      .read_o(packer_reads), .read_place_o(packer_place), .item_i(item),
      .valid_o(reply_valid_o), .ready_i(reply_ready_i), .data_o(reply_data_o), .last_o(reply_last_o)
  );
  picnic_memories #(
      .SeedBits(SeedBits), .Gates(Gates), .Repetitions(Repetitions), .Signs(Signs),
      .Verifies(Verifies)
  ) u_memories (
      .clk_i, .store_seeds_i(store_seeds), .group_i(group), .seeds_i(seeds),
      .committed_i(committed),
      .store_commitments_i(store_commitments), .commitment_word_i(commitment_word),
      .commitments_i(commitments), .store_output_shares_i(store_output_shares),
      .output_shares_i(output_shares), .store_key_share_i(store_key_share), .key_share_i(key_share),
      .store_transcripts_i(store_transcripts), .transcript_word_i(transcript_word),
      .transcripts_i(transcripts), .read_taped_i(read_taped), .next_taped_i(next_taped),
      .tape_seeds_o(tape_seeds), .key_share_o(given_key_share), .read_committed_i(read_committed),
      .next_committed_i(next_committed), .commitment_seeds_o(commitment_seeds), .write_i(unpacks),
      .write_place_i(unpacker_place), .item_i(unpacked),
      .read_i(mover_reads || hash_reads || packer_reads),
      .read_place_i(reply_valid_o ? packer_place : mover_reads ? mover_place : hash_place),
      .item_o(item)
  );

endmodule
