// Word j of the output is word (j + steps_i) mod 3 of the input: a verifier's way between players
// and lanes. A signer's lanes are its players, so it needs none. Combinational.
module picnic_rotator #(
    parameter int Width   = 1,
    parameter int Outputs = 3,
    parameter bit Rotates = 1
) (
    input  logic [      3*Width-1:0] words_i,
    input  logic [              1:0] steps_i,
    output logic [Outputs*Width-1:0] words_o
);

  if (Rotates) begin : g_rotates
    logic [(Outputs+2)*Width-1:0] ring;
    assign ring = {words_i[0+:(Outputs-1)*Width], words_i};
    for (genvar index = 0; index < Outputs; index++) begin : g_word
      localparam int Low = index * Width;
      pqc_mux4 #(.Ways(3), .Width(Width)) u_mux (
          .words_i(ring[Low+:3*Width]), .index_i(steps_i), .word_o(words_o[Low+:Width])
      );
    end
  end else begin : g_straight
    logic unused;
    assign unused  = ^{steps_i, words_i[3*Width-1-:Width]};
    assign words_o = words_i[0+:Outputs*Width];
  end

endmodule
