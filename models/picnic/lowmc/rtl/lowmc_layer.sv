// The linear part of a round, for a block or for each of its shares. lowmc_matrix gives its timing.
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
    parameter  int Shares = 1,
    parameter  bit Pauses = 0,
    parameter      RoundKeyFile = "",
    parameter      LinearFile = "",
    parameter      TailFile = "",
    parameter      LastFile = "",
    parameter      OrderFile = "",
    localparam int RoundBits = pqc_pkg::index_bits(R),
    localparam int PassBits = pqc_pkg::index_bits(Passes)
) (
    input  logic                    clk_i,
    input  logic [   RoundBits-1:0] round_i,
    input  logic                    last_round_i,
    input  logic [    PassBits-1:0] pass_i,
    input  logic                    goes_on_i,
    input  logic                    pause_i,
    input  logic [Shares*(K+1)-1:0] key_i,          // the top bit adds the round's constant
    input  logic [    Shares*N-1:0] substituted_i,
    output logic [    Shares*N-1:0] state_o,
    output logic [ Shares*Head-1:0] head_key_o      // the next round's reduced key
);

  localparam int Tail = N - Head;
  localparam int KeyRows = ReducesKeys ? Head : N;
  localparam int LinearRows = SplitsLinear ? Head : N;
  localparam bit AlwaysLast = Unrolled && Stage == R - 1;

  logic [Shares*KeyRows-1:0] round_key;
  logic [Shares*LinearRows-1:0] linear;
  logic unused;

  assign unused = last_round_i;

  if (ReducesKeys && AlwaysLast) begin : g_no_key
    logic unused_key;
    assign unused_key = ^key_i;
    assign round_key  = '0;
  end else begin : g_key
    lowmc_matrix #(
        .Rows(KeyRows), .Columns(K + 1), .R(R), .Unrolled(Unrolled), .Stage(Stage),
        .InBram(InBram), .Passes(Passes), .Shares(Shares), .Pauses(Pauses), .File(RoundKeyFile)
    ) u_round_key (
        .clk_i, .round_i, .pass_i, .goes_on_i, .pause_i, .vector_i(key_i), .product_o(round_key)
    );
  end

  lowmc_matrix #(
      .Rows(LinearRows), .Columns(N), .R(R), .Unrolled(Unrolled), .Stage(Stage),
      .InBram(InBram), .Passes(Passes), .Shares(Shares), .Pauses(Pauses), .File(LinearFile)
  ) u_linear (
      .clk_i, .round_i, .pass_i, .goes_on_i, .pause_i, .vector_i(substituted_i), .product_o(linear)
  );

  if (!ReducesKeys) begin : g_plain
    assign state_o    = linear ^ round_key;
    assign head_key_o = '0;
  end else if (!SplitsLinear) begin : g_reduced_keys
    assign state_o    = linear;
    assign head_key_o = round_key;
  end else begin : g_optimised
    logic [Shares*Tail-1:0] sparse;

    if (AlwaysLast) begin : g_no_sparse
      assign sparse = '0;
    end else begin : g_sparse
      logic [Shares*Head-1:0] taken;
      logic [Shares*Tail-1:0] passed, product;

      for (genvar share = 0; share < Shares; share++) begin : g_share
        localparam int Share = share;
        lowmc_selection #(
            .N(N), .R(R), .Unrolled(Unrolled), .Stage(Stage), .File(OrderFile)
        ) u_selection (
            .round_i, .state_i(substituted_i[Share*N+:N]),
            .ordered_o({passed[Share*Tail+:Tail], taken[Share*Head+:Head]})
        );
      end
      lowmc_matrix #(
          .Rows(Tail), .Columns(Head), .R(R), .Unrolled(Unrolled), .Stage(Stage),
          .InBram(InBram), .Passes(Passes), .Shares(Shares), .Pauses(Pauses), .File(TailFile)
      ) u_tail (
          .clk_i, .round_i, .pass_i, .goes_on_i, .pause_i, .vector_i(taken), .product_o(product)
      );
      assign sparse = product ^ passed;
    end

    for (genvar share = 0; share < Shares; share++) begin : g_share
      localparam int Share = share;
      logic [Tail-1:0] dense;

      // The last round returns the tail to its true basis.
      if (Unrolled && !AlwaysLast) begin : g_no_dense
        assign dense = '0;
      end else begin : g_dense
        lowmc_network #(.Rows(Tail), .Columns(N), .File(LastFile)) u_last (
            .vector_i(substituted_i[Share*N+:N]), .product_o(dense)
        );
      end
      assign state_o[Share*N+:N] = {
        (Unrolled ? AlwaysLast : last_round_i) ? dense : sparse[Share*Tail+:Tail],
        linear[Share*Head+:Head]
      };
    end
    assign head_key_o = round_key;
  end

endmodule
