// A pipeline of R rounds. A block taken in cycle 0 shows in cycle R; the key must stay meanwhile.
module lowmc_unrolled #(
    parameter  int N = 4,
    parameter  int K = 4,
    parameter  int Head = 3,
    parameter  int R = 1,
    parameter  bit ReducesKeys = 0,
    parameter  bit SplitsLinear = 0,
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

  logic [R-1:0] valid_q;
  logic unused;

  assign valid_o      = valid_q[R-1];
  assign has_room_o   = !valid_o || ready_i;
  assign drained_o    = R'(valid_q << 1) == '0;
  assign ciphertext_o = g_stage[R-1].state_q;
  assign unused       = ^g_stage[R-1].next_head_key;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) valid_q <= '0;
    else if (has_room_o) valid_q <= R'({valid_q, start_i});
  end

  for (genvar stage = 0; stage < R; stage++) begin : g_stage
    logic [N-1:0] state, substituted, next_state, state_q;
    logic [Head-1:0] head_key, next_head_key;

    if (stage == 0) begin : g_first
      assign state    = plaintext_i ^ whitening_i;
      assign head_key = head_key_i;
    end else begin : g_next
      assign state    = g_stage[stage-1].state_q;
      assign head_key = g_stage[stage-1].next_head_key;
    end

    lowmc_sbox #(.N(N), .Head(Head)) u_sbox (
        .state_i(state), .head_key_i(head_key), .substituted_o(substituted)
    );
    lowmc_layer #(
        .N(N), .K(K), .Head(Head), .R(R), .ReducesKeys(ReducesKeys), .SplitsLinear(SplitsLinear),
        .Unrolled(1'b1), .Stage(stage),
        .RoundKeyFile(RoundKeyFile), .LinearFile(LinearFile), .TailFile(TailFile),
        .LastFile(LastFile), .OrderFile(OrderFile)
    ) u_layer (
        .clk_i, .round_i(RoundBits'(stage)), .last_round_i(1'(stage == R - 1)),
        .pass_i(1'b0), .goes_on_i(1'b0), .pause_i(1'b0), .key_i, .substituted_i(substituted),
        .state_o(next_state), .head_key_o(next_head_key)
    );

    always_ff @(posedge clk_i) if (has_room_o) state_q <= next_state;
  end

endmodule
