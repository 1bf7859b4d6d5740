// (bits_i << Shift) mod P from a table of one LUT per bit. Combinational.
module pqc_fold_table #(
    parameter  int P     = 8383489,
    parameter  int Shift = 22,
    parameter  int Bits  = 6,  // at most 6
    localparam int Width = pqc_pkg::index_bits(P)
) (
    input  logic [ Bits-1:0] bits_i,
    output logic [Width-1:0] residue_o
);

  function automatic logic [2**Bits-1:0] column(input integer position);
    for (int entry = 0; entry < 2 ** Bits; entry++) begin
      column[entry] = 1'(((64'(entry) << Shift) % 64'(P)) >> position);
    end
  endfunction

  for (genvar position = 0; position < Width; position++) begin : g_bit
    localparam logic [2**Bits-1:0] Column = column(position);
    assign residue_o[position] = Column[bits_i];
  end

endmodule
