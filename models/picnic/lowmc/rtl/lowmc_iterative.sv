// One round of logic. A block taken in cycle 0 shows in cycle 1 + R * Passes.
module lowmc_iterative #(
    parameter  int N = 4,
    parameter  int K = 4,
    parameter  int Head = 3,
    parameter  int R = 1,
    parameter  bit ReducesKeys = 0,
    parameter  bit SplitsLinear = 0,
    parameter  bit InBram = 0,
    parameter  int Passes = 1,
    parameter      RoundKeyFile = "",
    parameter      LinearFile = "",
    parameter      TailFile = "",
    parameter      LastFile = "",
    parameter      OrderFile = ""
) (
    input  logic            clk_i,
    input  logic            rst_ni,
    input  logic [     K:0] key_i,
    input  logic [   N-1:0] whitening_i,
    input  logic [Head-1:0] head_key_i,    // of the first round
    input  logic            start_i,       // only with has_room_o
    input  logic [   N-1:0] plaintext_i,
    output logic            has_room_o,
    output logic            valid_o,
    input  logic            ready_i,
    output logic [   N-1:0] ciphertext_o,
    output logic            drained_o      // no block is behind the one on show
);

  localparam int RoundBits = pqc_pkg::index_bits(R);
  localparam int PassBits = pqc_pkg::index_bits(Passes);

  logic [N-1:0] state_q, substituted, next_state;
  logic [Head-1:0] head_key_q, next_head_key;
  logic [RoundBits-1:0] round_q;
  logic [ PassBits-1:0] pass_q;
  logic busy_q, valid_q, last_round, ends_round, ends_block;

  assign last_round   = round_q == RoundBits'(R - 1);
  assign ends_block   = ends_round && last_round;
  assign has_room_o   = !busy_q && (!valid_q || ready_i);
  assign valid_o      = valid_q;
  assign ciphertext_o = state_q;
  assign drained_o    = 1'b1;

  if (Passes > 1) begin : g_passes
    assign ends_round = busy_q && pass_q == PassBits'(Passes - 1);
    always_ff @(posedge clk_i) pass_q <= busy_q && !ends_round ? pass_q + 1'b1 : '0;
  end else begin : g_whole
    assign ends_round = busy_q;
    assign pass_q = '0;
  end

  lowmc_sbox #(.N(N), .Head(Head)) u_sbox (
      .state_i(state_q), .head_key_i(ReducesKeys ? head_key_q : '0), .substituted_o(substituted)
  );
  lowmc_layer #(
      .N(N), .K(K), .Head(Head), .R(R), .ReducesKeys(ReducesKeys), .SplitsLinear(SplitsLinear),
      .InBram(InBram), .Passes(Passes),
      .RoundKeyFile(RoundKeyFile), .LinearFile(LinearFile), .TailFile(TailFile),
      .LastFile(LastFile), .OrderFile(OrderFile)
  ) u_layer (
      .clk_i, .round_i(round_q), .last_round_i(last_round), .pass_i(pass_q),
      .goes_on_i(busy_q && !ends_block), .pause_i(1'b0), .key_i, .substituted_i(substituted),
      .state_o(next_state), .head_key_o(next_head_key)
  );

  always_ff @(posedge clk_i) begin
    if (start_i || ends_round) begin
      state_q    <= busy_q ? next_state : plaintext_i ^ whitening_i;
      head_key_q <= busy_q ? next_head_key : head_key_i;
    end
    if (!rst_ni || ends_block) round_q <= '0;
    else if (ends_round) round_q <= round_q + 1'b1;
    busy_q  <= rst_ni && (start_i || (busy_q && !ends_block));
    valid_q <= rst_ni && (ends_block || (valid_q && !ready_i));
  end

endmodule
