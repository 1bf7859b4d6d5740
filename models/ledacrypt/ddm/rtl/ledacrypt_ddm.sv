// Multiplies two dense polynomials in GF(2)[x]/(x^P + 1): Karatsuba over schoolbook units.
//
// Commands: clear the result; load a and then b; multiply, adding to the result; output it.
// A command is held until `ready` acknowledges it.
module ledacrypt_ddm #(
    parameter int P               = 14939,
    parameter int Bw              = 64,
    parameter int Multipliers     = 3,      // 1 or 3
    parameter int KaratsubaLevels = 1,      // 0 to 3
    parameter int HandshakeCycles = 2       // at least 2
) (
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          command_valid_i,
    output logic          command_ready_o,
    input  logic [   1:0] command_data_i,
    input  logic          command_last_i,
    input  logic          dense_valid_i,
    output logic          dense_ready_o,
    input  logic [Bw-1:0] dense_data_i,
    input  logic          dense_last_i,
    output logic          product_valid_o,
    input  logic          product_ready_i,
    output logic [Bw-1:0] product_data_o,
    output logic          product_last_o,
    output logic [   7:0] phase_o
);

  localparam int Words = pqc_pkg::ceil_div(P, Bw);
  localparam int Parts = 1 << KaratsubaLevels;
  localparam int PartWords = pqc_pkg::ceil_div(Words, Parts);
  localparam int Units = KaratsubaLevels == 0 ? 1 : Multipliers;
  localparam int Rounds = 3 ** KaratsubaLevels / Units;

  logic [pqc_pkg::count_bits(2*Parts)-1:0] part, fold_part;
  logic [pqc_pkg::index_bits(PartWords)-1:0] offset, i, j;
  logic [pqc_pkg::index_bits(Rounds)-1:0] slot_round;
  logic [pqc_pkg::index_bits(Words)-1:0] read_address, write_address;
  logic [Parts-1:0] live_a, live_b;
  logic [2*Parts*Bw-1:0] operands;  // {b, a}
  logic [Units*Bw-1:0] columns;
  logic [Bw-1:0] whole;
  logic loads_a, loads_b, accumulates, ends_column, result_read, clears, adds, is_upper;

  // The controller counts the words itself.
  logic unused_last;
  assign unused_last = command_last_i ^ dense_last_i;

  ledacrypt_ddm_controller #(
      .P(P), .Bw(Bw), .Parts(Parts), .Rounds(Rounds), .HandshakeCycles(HandshakeCycles)
  ) u_controller (
      .part_o         (part),
      .offset_o       (offset),
      .loads_a_o      (loads_a),
      .loads_b_o      (loads_b),
      .i_o            (i),
      .j_o            (j),
      .slot_round_o   (slot_round),
      .live_a_o       (live_a),
      .live_b_o       (live_b),
      .accumulates_o  (accumulates),
      .ends_column_o  (ends_column),
      .fold_part_o    (fold_part),
      .result_read_o  (result_read),
      .read_address_o (read_address),
      .clears_o       (clears),
      .adds_o         (adds),
      .is_upper_o     (is_upper),
      .write_address_o(write_address),
      .*
  );

  for (genvar operand = 0; operand < 2; operand++) begin : g_operand
    localparam bit IsB = operand == 1;
    ledacrypt_ddm_operand_memory #(.Bw(Bw), .Parts(Parts), .PartWords(PartWords)) u_operand_memory (
        .clk_i,
        .loads_i      (IsB ? loads_b : loads_a),
        .part_i       (part),
        .offset_i     (offset),
        .dense_i      (dense_data_i),
        .read_offset_i(IsB ? j : i),
        .words_o      (operands[operand*Parts*Bw+:Parts*Bw])
    );
  end

  for (genvar index = 0; index < Units; index++) begin : g_unit
    localparam logic [1:0] Index = index;
    ledacrypt_ddm_schoolbook #(.Bw(Bw), .Levels(KaratsubaLevels), .Units(Units)) u_schoolbook (
        .clk_i,
        .index_i      (Index),
        .a_i          (operands[0+:Parts*Bw]),
        .b_i          (operands[Parts*Bw+:Parts*Bw]),
        .slot_round_i (slot_round),
        .live_a_i     (live_a),
        .live_b_i     (live_b),
        .accumulates_i(accumulates),
        .ends_column_i(ends_column),
        .column_o     (columns[index*Bw+:Bw])
    );
  end

  ledacrypt_ddm_product_memory #(
      .Bw(Bw), .Levels(KaratsubaLevels), .Units(Units), .PartWords(PartWords)
  ) u_product_memory (
      .clk_i,
      .accumulates_i(accumulates),
      .ends_column_i(ends_column),
      .columns_i    (columns),
      .offset_i     (offset),
      .fold_part_i  (fold_part),
      .whole_o      (whole)
  );

  ledacrypt_ddm_reduction #(.P(P), .Bw(Bw)) u_reduction (
      .clk_i,
      .result_read_i  (result_read),
      .read_address_i (read_address),
      .clears_i       (clears),
      .adds_i         (adds),
      .is_upper_i     (is_upper),
      .write_address_i(write_address),
      .whole_i        (whole),
      .is_last_i      (product_last_o),
      .result_o       (product_data_o)
  );

endmodule
