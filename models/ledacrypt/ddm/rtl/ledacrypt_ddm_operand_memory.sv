// One operand, with each of its parts in a RAM of its own. All are read at one offset.
module ledacrypt_ddm_operand_memory #(
    parameter  int Bw         = 8,
    parameter  int Parts      = 2,
    parameter  int PartWords  = 1,
    localparam int PartBits   = pqc_pkg::count_bits(2 * Parts),
    localparam int OffsetBits = pqc_pkg::index_bits(PartWords)
) (
    input  logic                  clk_i,
    input  logic                  loads_i,
    input  logic [  PartBits-1:0] part_i,
    input  logic [OffsetBits-1:0] offset_i,
    input  logic [        Bw-1:0] dense_i,
    input  logic [OffsetBits-1:0] read_offset_i,
    output logic [  Parts*Bw-1:0] words_o
);

  for (genvar part = 0; part < Parts; part++) begin : g_part
    pqc_ram #(.Depth(PartWords), .Width(Bw)) u_part (
        .clk_i,
        .write_i        (loads_i && part_i == PartBits'(part)),
        .write_address_i(offset_i),
        .write_data_i   (dense_i),
        .read_i         (1'b1),
        .read_address_i (read_offset_i),
        .read_data_o    (words_o[part*Bw+:Bw])
    );
  end

endmodule
