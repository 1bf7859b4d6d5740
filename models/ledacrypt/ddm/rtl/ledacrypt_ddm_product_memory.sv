// The partial products, each half in a RAM of its own. One read of them all, and the XOR of those
// that overlap there, gives a word of the whole product two cycles later.
module ledacrypt_ddm_product_memory #(
    parameter  int Bw         = 8,
    parameter  int Levels     = 1,
    parameter  int Units      = 1,
    parameter  int PartWords  = 1,
    localparam int Parts      = 1 << Levels,
    localparam int PartBits   = pqc_pkg::count_bits(2 * Parts),
    localparam int OffsetBits = pqc_pkg::index_bits(PartWords)
) (
    input  logic                  clk_i,
    input  logic                  accumulates_i,
    input  logic                  ends_column_i,
    input  logic [  Units*Bw-1:0] columns_i,
    input  logic [OffsetBits-1:0] offset_i,
    input  logic [  PartBits-1:0] fold_part_i,  // a cycle after its offset
    output logic [        Bw-1:0] whole_o
);

  localparam int Halves = 2 * 3 ** Levels;
  localparam int HalfBits = pqc_pkg::count_bits(Halves / Units);
  localparam int Places = 1 << PartBits;

  // Bit b: that product is added to the whole one at a distance of b parts. At each level, the
  // low product counts at 1 + y, the middle one at y, and the high one at y + y^2.
  function automatic logic [Places-1:0] places_of(input integer product);
    places_of = Places'(1);
    for (int level = 0; level < Levels; level++) begin
      places_of = places_of << (1 << level) ^
          (product / 3 ** level % 3 == 1 ? '0 : places_of << (product / 3 ** level % 3 << level));
    end
  endfunction

  logic [HalfBits-1:0] written_half_q;
  logic [OffsetBits-1:0] written_offset_q;
  logic [Halves*Bw-1:0] words;
  logic [Halves-1:0] overlapping;
  logic [Bw-1:0] whole_d;

  for (genvar half = 0; half < Halves; half++) begin : g_half
    localparam logic [Places-1:0] Placed = places_of(half / 2) << half % 2;
    assign overlapping[half] = Placed[fold_part_i];

    pqc_ram #(.Depth(PartWords), .Width(Bw)) u_half (
        .clk_i,
        .write_i        (ends_column_i && written_half_q == HalfBits'(half / 2 / Units * 2 + half % 2)),
        .write_address_i(written_offset_q),
        .write_data_i   (columns_i[half/2%Units*Bw+:Bw]),
        .read_i         (1'b1),
        .read_address_i (offset_i),
        .read_data_o    (words[half*Bw+:Bw])
    );
  end

  pqc_masked_xor #(.Count(Halves), .Width(Bw)) u_sum (.words_i(words), .mask_i(overlapping), .word_o(whole_d));

  always_ff @(posedge clk_i) begin
    whole_o <= whole_d;
    if (!accumulates_i) begin
      written_half_q   <= '0;
      written_offset_q <= '0;
    end else if (ends_column_i && written_offset_q == OffsetBits'(PartWords - 1)) begin
      written_half_q   <= written_half_q + 1'b1;
      written_offset_q <= '0;
    end else if (ends_column_i) begin
      written_offset_q <= written_offset_q + 1'b1;
    end
  end

endmodule
