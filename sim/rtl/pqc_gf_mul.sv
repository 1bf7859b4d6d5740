// A product in GF(2^Bits), in Mastrovito's form: a matrix made from a, times the bits of b.
// Bit k of an element or of Polynomial is the coefficient of x^k. Combinational.
//
// The columns are summed three at a time, which fills a LUT. Left to itself, Yosys spends up to
// half as many LUTs again.
module pqc_gf_mul #(
    parameter int Bits       = 8,
    parameter int Polynomial = 'h11b
) (
    input  logic [Bits-1:0] a_i,
    input  logic [Bits-1:0] b_i,
    output logic [Bits-1:0] product_o
);

  logic [Bits*Bits-1:0] columns;

  pqc_gf_matrix #(.Bits(Bits), .Polynomial(Polynomial)) u_matrix (.a_i, .columns_o(columns));

  localparam int Triples = Bits / 3;
  localparam int Terms = Triples + Bits % 3;

  for (genvar i = 0; i < Terms; i++) begin : g_term
    logic [Bits-1:0] term, sum;
    if (i < Triples) begin : g_triple
      pqc_and_xor3 #(.Width(Bits)) u_triple (
          .words_i(columns[3*i*Bits+:3*Bits]), .flags_i(b_i[3*i+:3]), .sum_o(term)
      );
    end else begin : g_single
      assign term = columns[(i+2*Triples)*Bits+:Bits] & {Bits{b_i[i+2*Triples]}};
    end
    if (i == 0) begin : g_first
      assign sum = term;
    end else begin : g_next
      assign sum = g_term[i-1].sum ^ term;
    end
  end
  assign product_o = g_term[Terms-1].sum;

endmodule
