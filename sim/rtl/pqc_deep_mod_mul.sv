// (a * b) mod P, deeply pipelined: the product, then one table and adder for every six of its high
// bits, then conditional subtractions of P. Unlike pqc_mod_mul it can cut after every adder. The
// Latency registers are shared out evenly, with three shares for the product's DSP blocks.
module pqc_deep_mod_mul #(
    parameter  int P       = 8383489,
    parameter  int Latency = 19,
    localparam int Width   = pqc_pkg::index_bits(P)
) (
    input  logic             clk_i,
    input  logic [Width-1:0] a_i,
    input  logic [Width-1:0] b_i,
    output logic [Width-1:0] product_o
);

  localparam int Tables = pqc_pkg::ceil_div(Width + 1, 6);
  localparam int Corrections = $clog2(Tables + 1);
  localparam int SumBits = Width + Corrections;
  localparam int Shares = 3 + Tables + Corrections;

  function automatic integer registers_after(input integer step);
    registers_after = (3 + step) * Latency / Shares - (step == 0 ? 0 : (2 + step) * Latency / Shares);
  endfunction

  logic [2*Width-1:0] product;

  pqc_delay #(.Depth(registers_after(0)), .Width(2 * Width)) u_product (
      .clk_i, .data_i((2 * Width)'(a_i) * (2 * Width)'(b_i)), .data_o(product)
  );

  // Each step's value is {high bits still to fold, sum}.
  for (genvar step = 0; step < Tables; step++) begin : g_fold
    localparam int HighBits = Width + 1 - 6 * step;
    localparam int Bits = HighBits < 6 ? HighBits : 6;
    logic [HighBits+SumBits-1:0] entering;
    logic [HighBits-Bits+SumBits-1:0] folded, leaving;
    logic [Width-1:0] residue;

    if (step == 0) begin : g_first
      assign entering = {product[2*Width-1:Width-1], SumBits'(product[Width-2:0])};
    end else begin : g_next
      assign entering = g_fold[step-1].leaving;
    end
    pqc_fold_table #(.P(P), .Shift(Width - 1 + 6 * step), .Bits(Bits)) u_table (
        .bits_i(entering[SumBits+:Bits]), .residue_o(residue)
    );
    assign folded[0+:SumBits] = entering[0+:SumBits] + SumBits'(residue);
    if (HighBits > Bits) begin : g_carried
      assign folded[SumBits+:HighBits-Bits] = entering[SumBits+Bits+:HighBits-Bits];
    end
    pqc_delay #(.Depth(registers_after(1 + step)), .Width(HighBits - Bits + SumBits)) u_cut (
        .clk_i, .data_i(folded), .data_o(leaving)
    );
  end

  // Each step halves the bound on the value, from P * 2^Corrections down to P.
  for (genvar step = 0; step < Corrections; step++) begin : g_correct
    localparam int Bits = SumBits - 1 - step;
    logic [Bits:0] entering, lowered;
    logic [Bits-1:0] leaving;

    if (step == 0) begin : g_first
      assign entering = g_fold[Tables-1].leaving;
    end else begin : g_next
      assign entering = g_correct[step-1].leaving;
    end
    assign lowered = entering - ((Bits + 1)'(P) << Bits - Width);
    pqc_delay #(.Depth(registers_after(1 + Tables + step)), .Width(Bits)) u_cut (
        .clk_i, .data_i(lowered[Bits] ? entering[Bits-1:0] : lowered[Bits-1:0]), .data_o(leaving)
    );
  end

  assign product_o = g_correct[Corrections-1].leaving;

endmodule
