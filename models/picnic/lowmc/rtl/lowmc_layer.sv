// The linear part of a round. lowmc_matrix gives its timing.
module lowmc_layer #(
    parameter  int N = 4,
    parameter  int K = 4,
    parameter  int Head = 3,
    parameter  int R = 1,
    parameter  bit ReducesKeys = 0,
    parameter  bit SplitsLinear = 0,
    parameter  bit Unrolled = 0,
    parameter  int Stage = 0,
    parameter  bit InBram = 0,
    parameter  int Passes = 1,
    parameter      RoundKeyFile = "",
    parameter      LinearFile = "",
    parameter      TailFile = "",
    parameter      LastFile = "",
    parameter      OrderFile = "",
    localparam int RoundBits = pqc_pkg::index_bits(R),
    localparam int PassBits = pqc_pkg::index_bits(Passes)
) (
    input  logic                 clk_i,
    input  logic [RoundBits-1:0] round_i,
    input  logic                 last_round_i,
    input  logic [ PassBits-1:0] pass_i,
    input  logic                 goes_on_i,
    input  logic [          K:0] key_i,          // the top bit adds the round's constant
    input  logic [        N-1:0] substituted_i,
    output logic [        N-1:0] state_o,
    output logic [     Head-1:0] head_key_o      // the next round's reduced key
);

  localparam int Tail = N - Head;
  localparam int KeyRows = ReducesKeys ? Head : N;
  localparam int LinearRows = SplitsLinear ? Head : N;
  localparam bit AlwaysLast = Unrolled && Stage == R - 1;

  logic [KeyRows-1:0] round_key;
  logic [LinearRows-1:0] linear;
  logic unused;

  assign unused = last_round_i;

  if (ReducesKeys && AlwaysLast) begin : g_no_key
    logic unused_key;
    assign unused_key = ^key_i;
    assign round_key  = '0;
  end else begin : g_key
    lowmc_matrix #(
        .Rows(KeyRows), .Columns(K + 1), .R(R), .Unrolled(Unrolled), .Stage(Stage),
        .InBram(InBram), .Passes(Passes), .File(RoundKeyFile)
    ) u_round_key (
        .clk_i, .round_i, .pass_i, .goes_on_i, .vector_i(key_i), .product_o(round_key)
    );
  end

  lowmc_matrix #(
      .Rows(LinearRows), .Columns(N), .R(R), .Unrolled(Unrolled), .Stage(Stage),
      .InBram(InBram), .Passes(Passes), .File(LinearFile)
  ) u_linear (
      .clk_i, .round_i, .pass_i, .goes_on_i, .vector_i(substituted_i), .product_o(linear)
  );

  if (!ReducesKeys) begin : g_plain
    assign state_o    = linear ^ round_key;
    assign head_key_o = '0;
  end else if (!SplitsLinear) begin : g_reduced_keys
    assign state_o    = linear;
    assign head_key_o = round_key;
  end else begin : g_optimised
    logic [Tail-1:0] sparse, dense;

    if (AlwaysLast) begin : g_no_sparse
      assign sparse = '0;
    end else begin : g_sparse
      logic [N-1:0] ordered;
      logic [Tail-1:0] product;
      lowmc_selection #(
          .N(N), .R(R), .Unrolled(Unrolled), .Stage(Stage), .File(OrderFile)
      ) u_selection (.round_i, .state_i(substituted_i), .ordered_o(ordered));
      lowmc_matrix #(
          .Rows(Tail), .Columns(Head), .R(R), .Unrolled(Unrolled), .Stage(Stage),
          .InBram(InBram), .Passes(Passes), .File(TailFile)
      ) u_tail (
          .clk_i, .round_i, .pass_i, .goes_on_i, .vector_i(ordered[Head-1:0]),
          .product_o(product)
      );
      assign sparse = product ^ ordered[N-1:Head];
    end

    // The last round returns the tail to its true basis.
    if (Unrolled && !AlwaysLast) begin : g_no_dense
      assign dense = '0;
    end else begin : g_dense
      lowmc_network #(.Rows(Tail), .Columns(N), .File(LastFile)) u_last (
          .vector_i(substituted_i), .product_o(dense)
      );
    end

    assign state_o = {(Unrolled ? AlwaysLast : last_round_i) ? dense : sparse, linear};
    assign head_key_o = round_key;
  end

endmodule
