// The LowMC block cipher. Send a key, then a packet of blocks. Bit i of a word is the cipher's
// bit i. The tables are generated for these parameters: export again to change any of them.
module picnic_lowmc #(
    parameter int N             = 128,
    parameter int K             = 128,
    parameter int M             = 10,
    parameter int R             = 20,
    parameter int Unrolled      = 0,
    parameter int Constants     = 0,    // optimised, reduced round keys, plain
    parameter int Matrices      = 0,    // in LUTs, in block RAM
    parameter int RowsPerCycle  = 1,    // in block RAM
    parameter     WhiteningFile = "whitening.hex",
    parameter     RoundKeyFile  = "round_key.hex",
    parameter     LinearFile    = "linear.hex",
    parameter     TailFile      = "tail.hex",
    parameter     LastFile      = "last.hex",
    parameter     OrderFile     = "order.hex"
) (
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         key_valid_i,
    output logic         key_ready_o,
    input  logic [K-1:0] key_data_i,
    input  logic         key_last_i,
    input  logic         plaintext_valid_i,
    output logic         plaintext_ready_o,
    input  logic [N-1:0] plaintext_data_i,
    input  logic         plaintext_last_i,
    output logic         ciphertext_valid_o,
    input  logic         ciphertext_ready_i,
    output logic [N-1:0] ciphertext_data_o,
    output logic         ciphertext_last_o,
    output logic [  7:0] phase_o
);

  localparam int Head = 3 * M;
  localparam bit ReducesKeys = Constants != 2;
  localparam bit SplitsLinear = Constants == 0 && Head < N;
  localparam bit InBram = Matrices == 1;
  localparam int Passes = InBram ? pqc_pkg::ceil_div(N, RowsPerCycle) : 1;
  localparam int WhiteningRows = ReducesKeys ? N + Head : N;
  localparam logic [7:0] LoadKey = 8'd0, Encrypt = 8'd1, Unload = 8'd2;

  logic [K:0] key;
  logic [WhiteningRows-1:0] whitening;
  logic [Head-1:0] head_key;
  logic keyed, closed, starts, has_room, drained, unloading, unused;

  assign unused = key_last_i;
  assign key[K] = 1'b1;  // selects the round constants, the last column of each key matrix
  assign head_key = Head'(whitening >> N);
  assign key_ready_o = !keyed;
  assign plaintext_ready_o = keyed && !closed && has_room;
  assign starts = plaintext_valid_i && plaintext_ready_o;
  assign ciphertext_last_o = closed && drained;
  assign unloading = ciphertext_valid_o && ciphertext_last_o;
  assign phase_o = !keyed ? LoadKey : unloading ? Unload : Encrypt;

  lowmc_controller #(.K(K)) u_controller (
      .clk_i, .rst_ni, .key_valid_i, .key_i(key_data_i), .closes_i(starts && plaintext_last_i),
      .finishes_i(unloading && ciphertext_ready_i), .key_o(key[K-1:0]), .keyed_o(keyed),
      .closed_o(closed)
  );
  lowmc_network #(.Rows(WhiteningRows), .Columns(K + 1), .File(WhiteningFile)) u_whitening (
      .vector_i(key), .product_o(whitening)
  );

  if (Unrolled != 0) begin : g_unrolled
    lowmc_unrolled #(
        .N(N), .K(K), .Head(Head), .R(R), .ReducesKeys(ReducesKeys), .SplitsLinear(SplitsLinear),
        .RoundKeyFile(RoundKeyFile), .LinearFile(LinearFile), .TailFile(TailFile),
        .LastFile(LastFile), .OrderFile(OrderFile)
    ) u_datapath (
        .clk_i, .rst_ni, .key_i(key), .whitening_i(whitening[N-1:0]), .head_key_i(head_key),
        .start_i(starts), .plaintext_i(plaintext_data_i), .has_room_o(has_room),
        .valid_o(ciphertext_valid_o), .ready_i(ciphertext_ready_i),
        .ciphertext_o(ciphertext_data_o), .drained_o(drained)
    );
  end else begin : g_iterative
    lowmc_iterative #(
        .N(N), .K(K), .Head(Head), .R(R), .ReducesKeys(ReducesKeys), .SplitsLinear(SplitsLinear),
        .InBram(InBram), .Passes(Passes),
        .RoundKeyFile(RoundKeyFile), .LinearFile(LinearFile), .TailFile(TailFile),
        .LastFile(LastFile), .OrderFile(OrderFile)
    ) u_datapath (
        .clk_i, .rst_ni, .key_i(key), .whitening_i(whitening[N-1:0]), .head_key_i(head_key),
        .start_i(starts), .plaintext_i(plaintext_data_i), .has_room_o(has_room),
        .valid_o(ciphertext_valid_o), .ready_i(ciphertext_ready_i),
        .ciphertext_o(ciphertext_data_o), .drained_o(drained)
    );
  end

endmodule
