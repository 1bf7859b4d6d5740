// Folds a product of two residues into a congruent value below Q * 2^ExcessBits. Combinational.
//
// For Q = 2^w - 1 the two halves are added. Otherwise the low w-1 bits are kept, and each group
// of six bits above them looks up its own residue in a table of one LUT per bit.
module pqc_mod_fold #(
    parameter  int Q          = 127,
    parameter  int ExcessBits = 1,
    localparam int Width      = pqc_pkg::index_bits(Q)
) (
    input  logic [         2*Width-1:0] product_i,
    output logic [Width+ExcessBits-1:0] folded_o
);

  localparam int SumBits = Width + ExcessBits;
  localparam int Tables = pqc_pkg::ceil_div(Width + 1, 6);

  // Bit `position` of (entry << shift) mod Q, for each of the 64 entries.
  function automatic logic [63:0] residue_column(input integer shift, input integer position);
    for (int entry = 0; entry < 64; entry++) begin
      residue_column[entry] = 1'(((64'(entry) << shift) % 64'(Q)) >> position);
    end
  endfunction

  if (Q + 1 == 1 << Width) begin : g_mersenne
    assign folded_o = SumBits'(product_i[0+:Width]) + SumBits'(product_i[Width+:Width]);
  end else begin : g_tables
    logic [6*Tables-1:0] high;
    assign high = (6 * Tables)'(product_i[2*Width-1:Width-1]);

    for (genvar index = 0; index < Tables; index++) begin : g_table
      logic [  Width-1:0] residue;
      logic [SumBits-1:0] sum;
      for (genvar position = 0; position < Width; position++) begin : g_bit
        localparam logic [63:0] Column = residue_column(Width - 1 + 6 * index, position);
        assign residue[position] = Column[high[6*index+:6]];
      end
      if (index == 0) begin : g_first
        assign sum = SumBits'(product_i[Width-2:0]) + SumBits'(residue);
      end else begin : g_next
        assign sum = g_table[index-1].sum + SumBits'(residue);
      end
    end
    assign folded_o = g_table[Tables-1].sum;
  end

endmodule
