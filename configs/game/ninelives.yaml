name: ninelives
