// A memory that the core's own units fill, or the unpacker, or both in turn. Each read port has a
// copy of its own, which takes no more blocks than true dual ports of half the width would.
module picnic_ram #(
    parameter  int Depth       = 2,
    parameter  int Width       = 1,
    parameter  int ReadPorts   = 1,
    parameter  bit Stores      = 1,
    parameter  bit Unpacks     = 1,
    localparam int AddressBits = pqc_pkg::index_bits(Depth)
) (
    input  logic                             clk_i,
    input  logic                             store_i,
    input  logic [          AddressBits-1:0] store_address_i,
    input  logic [                Width-1:0] store_data_i,
    input  logic                             unpack_i,
    input  logic [          AddressBits-1:0] unpack_address_i,
    input  logic [                Width-1:0] unpack_data_i,
    input  logic [            ReadPorts-1:0] read_i,
    input  logic [ReadPorts*AddressBits-1:0] read_address_i,
    output logic [      ReadPorts*Width-1:0] read_data_o
);

  logic stores, write;
  logic [AddressBits-1:0] address;
  logic [Width-1:0] data;

  assign stores  = Stores && (!Unpacks || store_i);
  assign write   = Stores && store_i || Unpacks && unpack_i;
  assign address = stores ? store_address_i : unpack_address_i;
  assign data    = stores ? store_data_i : unpack_data_i;

  for (genvar port = 0; port < ReadPorts; port++) begin : g_port
    localparam int Port = port;
    pqc_ram #(.Depth(Depth), .Width(Width)) u_copy (
        .clk_i, .write_i(write), .write_address_i(address), .write_data_i(data),
        .read_i(read_i[Port]), .read_address_i(read_address_i[Port*AddressBits+:AddressBits]),
        .read_data_o(read_data_o[Port*Width+:Width])
    );
  end

endmodule
